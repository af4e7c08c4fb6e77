import { FIELDS, QUESTIONS, type Answers, type Field } from '../../core/domain/review/questionnaire.ts';
import type { SetAside } from '../../prisma/store/drafts.ts';
import { Card, Table } from './basics.tsx';

function wordsOf(field: Field, answers: Answers): string {
  const question = QUESTIONS[field];
  const given = answers[field] ?? '';
  const choice = 'choices' in question ? question.choices.find(({ value }) => String(value) === given) : undefined;
  return choice ? `${choice.value}: ${choice.text}` : given;
}

interface Props {
  entry: SetAside;
  draft: Answers;
  swapUrl: string;
  discardUrl: string;
}

/** Its buttons send the questionnaire too, so what has been typed there is saved first. */
export function SetAsideCard({ entry, draft, swapUrl, discardUrl }: Props) {
  const buttons = (
    <div class="choices">
      <button form="answers" formaction={swapUrl}>
        Swap with the draft
      </button>
      <button form="answers" formaction={discardUrl}>
        Discard
      </button>
    </div>
  );
  return (
    <div class="set-aside labels">
      <Card title="Other answers of yours" tools={buttons}>
        <p class="note bad" role="alert">
          These came from an older tab or offline copy, or under another login, so they did not replace your draft. They
          are kept until you discard them or submit.
        </p>
        <Table heads={['Question', 'Set aside']}>
          {FIELDS.filter((field) => entry.answers[field]).map((field) => (
            <tr class={entry.answers[field] === draft[field] ? undefined : 'differs'}>
              <th scope="row">
                {QUESTIONS[field].number} {QUESTIONS[field].asks}
              </th>
              <td>{wordsOf(field, entry.answers)}</td>
            </tr>
          ))}
        </Table>
      </Card>
    </div>
  );
}
