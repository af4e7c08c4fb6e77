/** The server's reply when the page's script sends a draft. */
export type DraftReply =
  | { outcome: 'saved'; version: string }
  | { outcome: 'set-aside' | 'outdated' | 'submitted' }
  /** `closed` is final. `other-reviewer` lasts until the reviewer who opened the form signs in again. */
  | { outcome: 'closed' | 'other-reviewer'; reason: string };
