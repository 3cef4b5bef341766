/** Whether Murph 0.4.0 loads a plugin. */
export type Verdict = 'yes' | 'no' | 'unknown';
