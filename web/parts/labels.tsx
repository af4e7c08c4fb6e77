import { FIELDS, QUESTIONS, whyDropped, type Answers, type Field } from '../../core/domain/review/questionnaire.ts';
import type { Review } from '../../prisma/store/reviews.ts';
import { Badge, Table } from './basics.tsx';

export const TOPICS: Partial<Record<Field, string>> = {
  summary: 'Summary',
  defect: 'Serious defect',
  clarity: 'Clarity of the issue',
  fairness: 'Fairness of the tests',
  time: 'Time to fix',
  confidence: 'Confidence',
};
const ROLE_NAMES = { label: '', settle: ', settling', check: ', checking' };

export function answerTo(field: Field, answers: Answers): string | undefined {
  const question = QUESTIONS[field];
  if (!('choices' in question)) return answers[field];
  const choice = question.choices.find(({ value }) => String(value) === answers[field]);
  return choice && `${choice.value}: ${choice.text}`;
}

/** Side by side, with the scores on which they differ marked. */
export function Labels({ labels }: { labels: Review['labels'] }) {
  const names = labels.map(({ reviewer, role }) => reviewer + ROLE_NAMES[role]);
  return (
    <div class="labels">
      <Table heads={['Question', ...names]} stacks>
        <tr>
          <th scope="row">Outcome</th>
          {labels.map(({ scores }, i) => (
            <td data-label={names[i]}>
              <Badge kind={whyDropped(scores) ? 'rejected' : 'accepted'}>{whyDropped(scores) ?? 'keep'}</Badge>
            </td>
          ))}
        </tr>
        {FIELDS.filter((field) => TOPICS[field]).map((field) => {
          const given = labels.map(({ answers }) => answerTo(field, answers));
          const differs = field in (labels[0]?.scores ?? {}) && new Set(given).size > 1;
          return (
            <tr class={differs ? 'differs' : undefined}>
              <th scope="row">{TOPICS[field]}</th>
              {labels.map(({ answers }, i) => (
                <td data-label={names[i]}>
                  {given[i] ?? '–'}
                  <div class="dim">{answers[`${field}Why` as Field]}</div>
                </td>
              ))}
            </tr>
          );
        })}
      </Table>
    </div>
  );
}
