/** What the page's script is told when it sends a draft. */
export type DraftReply =
  | { outcome: 'saved'; version: string }
  | { outcome: 'set-aside' | 'outdated' }
  /** A `closed` review will never take the draft. The form of an `other-reviewer` works again once they are back. */
  | { outcome: 'closed' | 'other-reviewer'; reason: string };
