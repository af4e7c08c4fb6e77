import { UsageError } from '../../core/domain/errors.ts';
import { plural } from '../../core/util/text.ts';
import { issuePassword, listReviewers, revokePassword } from '../../prisma/store/reviewers.ts';
import { print, printJson, say, table } from '../output/terminal.ts';
import { withSession } from '../session.ts';

export function run({ add, remove, json }: { add?: string; remove?: string; json?: boolean }): Promise<void> {
  if (add !== undefined && remove !== undefined) throw new UsageError('Give --add or --remove, not both.');
  return withSession(async ({ db }) => {
    if (add !== undefined) {
      const { name, password } = await issuePassword(db, add);
      say(`This is the password of ${name}. It is not shown again, and any earlier one has ended.`);
      return json ? printJson({ name, password }) : print([password]);
    }
    if (remove !== undefined && !(await revokePassword(db, remove))) {
      throw new UsageError(`"${remove}" has no login. "taskmill reviewers" lists those who do.`);
    }
    const reviewers = await listReviewers(db);
    if (json) return printJson({ reviewers });
    const rows = reviewers.map(({ name, canLogIn, labels }) => [
      name,
      plural(labels, 'label'),
      canLogIn ? 'can log in' : '',
    ]);
    return print(rows.length > 0 ? table(rows) : ['There is no reviewer yet.']);
  });
}
