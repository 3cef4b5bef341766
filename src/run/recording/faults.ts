import type { RecordedExchange, RecordedResponse } from './format';

/** How the service answers in a drill. */
export type Fault = Omit<RecordedExchange, 'request'>;

const MS = 20;

function refusal(status: number, message: string, headers = {}): Fault {
  const response: RecordedResponse = {
    status,
    ms: MS,
    headers: { 'content-type': 'application/json', ...headers },
    json: { error: message, message },
  };
  return { response };
}

/** The ways in which services fail, by the drill's name. */
export const FAULTS: Readonly<Record<string, Fault>> = {
  'HTTP 401': refusal(401, 'Unauthorized'),
  'HTTP 429': refusal(429, 'Too Many Requests', { 'retry-after': '1' }),
  'HTTP 500': refusal(500, 'Internal Server Error'),
  // A proxy's login page comes with a 200.
  'an HTML page': {
    response: {
      status: 200,
      ms: MS,
      headers: { 'content-type': 'text/html' },
      text: '<!DOCTYPE html><html><head><title>Sign in</title></head><body>Please sign in.</body></html>',
    },
  },
  'an empty body': { response: { status: 200, ms: MS, headers: { 'content-type': 'application/json' } } },
  'a dropped connection': { error: { code: 'ECONNRESET', message: 'read ECONNRESET', ms: MS } },
  'no answer': {},
};
