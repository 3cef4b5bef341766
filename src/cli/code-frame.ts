import type { Span } from '../files/source-file';
import { clipped } from '../text/words';
import { printable } from './terminal';

const MAX_CONTEXT = 60;
const MAX_MARKED = 100;

/** The line that a finding starts on, cut into three around the text to change. */
export interface CodeFrame {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export function frameOf({ file, start, end }: Span, redact: (text: string) => string): CodeFrame {
  const line = file.lineSpan(file.positionAt(start).line);
  const cuts = [line.start, start, Math.min(end, line.end), line.end];
  const whole = redact(file.text.slice(line.start, line.end));
  const parts = [0, 1, 2].map((index) => redact(file.text.slice(cuts[index], cuts[index + 1])));
  // If a cut runs through a secret, the halves escape masking. Then the whole line is marked.
  const [before = '', marked = '', after = ''] = parts.join('') === whole ? parts : ['', whole.trim(), ''];
  const lead = before.trimStart();
  return {
    before: printable(lead.length > MAX_CONTEXT ? `…${lead.slice(-MAX_CONTEXT)}` : lead),
    marked: printable(clipped(marked, MAX_MARKED)),
    after: marked.length > MAX_MARKED ? '' : printable(clipped(after.trimEnd(), MAX_CONTEXT)),
  };
}
