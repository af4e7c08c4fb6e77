import { FIELDS, QUESTIONS, type Answers } from '../../core/domain/review/questionnaire.ts';
import type { SetAside } from '../../prisma/store/drafts.ts';
import { Card, Table } from './basics.tsx';
import { answerTo } from './labels.tsx';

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
        <Table heads={['Question', 'Set aside']} stacks>
          {FIELDS.filter((field) => entry.answers[field]).map((field) => (
            <tr class={entry.answers[field] === draft[field] ? undefined : 'differs'}>
              <th scope="row">
                {QUESTIONS[field].number} {QUESTIONS[field].asks}
              </th>
              <td>{answerTo(field, entry.answers) ?? entry.answers[field]}</td>
            </tr>
          ))}
        </Table>
      </Card>
    </div>
  );
}
