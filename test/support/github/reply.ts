export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body: unknown;
}

export function refusal(status: number, message: string, headers?: Record<string, string>): Reply {
  return { status, headers, body: { message } };
}
