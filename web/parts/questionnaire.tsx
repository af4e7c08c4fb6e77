import {
  FIELDS,
  fieldsAsked,
  MAX_ANSWER_LENGTH,
  QUESTIONS,
  type Answers,
  type Field,
  type Problems,
} from '../../core/domain/review/questionnaire.ts';

/** The class by which the style sheet hides a question that the answer about defects makes irrelevant. */
function whenAsked(field: Field): string {
  const ifDefective = fieldsAsked({ defect: '1' }).includes(field);
  const ifSound = fieldsAsked({ defect: '0' }).includes(field);
  return ifDefective === ifSound ? '' : ifDefective ? 'if-defective' : 'if-sound';
}

export function Questionnaire({ answers, problems }: { answers: Answers; problems: Problems }) {
  const first = FIELDS.find((field) => problems[field]) ?? 'summary';
  return (
    <>
      {FIELDS.map((field) => {
        const question = QUESTIONS[field];
        const problem = problems[field];
        const asks = (
          <>
            <span class="dim">{question.number}</span> {question.asks}
            {problem && <strong class="problem">{problem}</strong>}
          </>
        );
        const common = { name: field, 'aria-invalid': problem && 'true' };
        return 'choices' in question ? (
          <fieldset class={`question ${whenAsked(field)}`}>
            <legend>{asks}</legend>
            {question.choices.map(({ value, text }, i) => (
              <label class="choice">
                <input
                  type="radio"
                  {...common}
                  value={value}
                  checked={answers[field] === String(value)}
                  autofocus={field === first && i === 0}
                />
                <kbd>{value}</kbd> {text}
              </label>
            ))}
          </fieldset>
        ) : (
          <label class={`question ${whenAsked(field)}`}>
            <span>{asks}</span>
            <textarea
              {...common}
              rows={question.least > 1 ? 3 : 1}
              maxlength={MAX_ANSWER_LENGTH}
              placeholder={question.least > 1 ? `At least ${question.least} characters` : undefined}
              autofocus={field === first}
            >
              {/* HTML drops a line break that comes first, so this one keeps the answer's own. */}
              {`\n${answers[field] ?? ''}`}
            </textarea>
          </label>
        );
      })}
    </>
  );
}
