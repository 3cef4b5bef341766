/** A JavaScript string in single quotes that holds exactly `text`. */
export function jsString(text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['\u2028\u2029]/g, (found) => RESPELT[found] ?? found);
  return `'${escaped}'`;
}

const RESPELT: Record<string, string> = { '\\"': '"', "'": "\\'", '\u2028': '\\u2028', '\u2029': '\\u2029' };

/** The expression that reads an environment variable. */
export function envRead(key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) ? `process.env.${key}` : `process.env[${jsString(key)}]`;
}

/** Sets off text that only TypeScript has. For JavaScript it gives nothing. */
export type Typed = (text: string) => string;

export const UNTYPED: Typed = () => '';

/** A skill's header has no quoting, so a line break in a value would start another field. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Indents every line but the first, for text that is set into an indented place. */
export function nested(text: string, depth: number): string {
  return text.replace(/\n(?=.)/g, `\n${'  '.repeat(depth)}`);
}
