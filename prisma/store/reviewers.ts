import { randomBytes } from 'node:crypto';
import { reviewerName, type Reviewer } from '../../core/domain/review/reviewer.ts';
import { sha256 } from '../../core/util/hash.ts';
import { storableText } from '../../core/util/text.ts';
import type { Database } from './database.ts';

export const LOGIN_SECONDS = 30 * 24 * 3600;

const select = { id: true, name: true } as const;
const newSecret = () => randomBytes(16).toString('hex');

/** For a dashboard without logins, where a name is taken on trust. */
export function reviewerCalled(db: Database, text: string): Promise<Reviewer> {
  const { name, key } = reviewerName(text);
  return db.reviewer.upsert({ where: { key }, create: { name, key }, update: { key }, select });
}

export async function findReviewer(db: Database, name: string): Promise<Reviewer | undefined> {
  return (await db.reviewer.findUnique({ where: { key: storableText(name).toLowerCase() }, select })) ?? undefined;
}

export async function getFormKey(db: Database, reviewerId: number): Promise<string> {
  return (await db.reviewer.findUniqueOrThrow({ where: { id: reviewerId }, select: { formKey: true } })).formKey;
}

export async function findFormOpener(db: Database, formKey: string): Promise<Reviewer | undefined> {
  return (await db.reviewer.findUnique({ where: { formKey }, select })) ?? undefined;
}

/** Replaces an earlier password, and ends the logins made with that. */
export async function issuePassword(db: Database, text: string): Promise<Reviewer & { password: string }> {
  const { id } = await reviewerCalled(db, text);
  const password = newSecret();
  const data = { passwordHash: sha256(password), logins: { deleteMany: {} } };
  return { ...(await db.reviewer.update({ where: { id }, data, select })), password };
}

/** Their labels stay. Returns whether they had a password. */
export async function revokePassword(db: Database, text: string): Promise<boolean> {
  const { key } = reviewerName(text);
  const [{ count }] = await db.$transaction([
    db.reviewer.updateMany({ where: { key, passwordHash: { not: null } }, data: { passwordHash: null } }),
    db.login.deleteMany({ where: { reviewer: { key } } }),
  ]);
  return count > 0;
}

export async function listReviewers(db: Database) {
  const found = await db.reviewer.findMany({
    include: { _count: { select: { labels: true } } },
    orderBy: { key: 'asc' },
  });
  return found.map(({ name, passwordHash, _count }) => ({
    name,
    canLogIn: passwordHash !== null,
    labels: _count.labels,
  }));
}

/** Gives the login's token, if the password is right. */
export async function logIn(db: Database, name: string, password: string): Promise<string | undefined> {
  const where = { key: reviewerName(name).key, passwordHash: sha256(password.trim()) };
  const reviewer = await db.reviewer.findFirst({ where, select });
  if (!reviewer) return undefined;
  const token = newSecret();
  const expiresAt = new Date(Date.now() + LOGIN_SECONDS * 1000);
  await db.login.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.login.create({ data: { tokenHash: sha256(token), reviewerId: reviewer.id, expiresAt } });
  return token;
}

export async function findLoggedIn(db: Database, token: string): Promise<Reviewer | undefined> {
  const where = { tokenHash: sha256(token), expiresAt: { gt: new Date() } };
  return (await db.login.findFirst({ where, select: { reviewer: { select } } }))?.reviewer;
}

export async function logOut(db: Database, token: string): Promise<void> {
  await db.login.deleteMany({ where: { tokenHash: sha256(token) } });
}
