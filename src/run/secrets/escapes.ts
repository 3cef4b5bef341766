/** Text with its escapes undone, and the way back to the text that it was made from. */
export interface Unescaped {
  readonly text: string;
  /** The offset in the original of an offset in `text`, its end included. */
  originalOffset(offset: number): number;
}

/** A URL in a JSON string in another JSON string has three layers. */
const MAX_LAYERS = 4;
const ESCAPE =
  /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|\\u[\da-f]{4}|\\x[\da-f]{2}|\\["'`\\/nrt]|&#x[\da-f]{1,5};|&#\d{1,6};|&(?:amp|lt|gt|quot|apos);/gi;
const NAMED: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
};

/** Each reading of the text: as it is, then with one more layer of URL, JSON, JavaScript and HTML escapes undone. */
export function readingsOf(text: string): Unescaped[] {
  const readings: Unescaped[] = [{ text, originalOffset: (offset) => offset }];
  while (readings.length <= MAX_LAYERS && readings.at(-1)!.text.search(ESCAPE) >= 0)
    readings.push(unescapeOnce(readings.at(-1)!));
  return readings;
}

function unescapeOnce(outer: Unescaped): Unescaped {
  const offsets = new Uint32Array(outer.text.length + 1);
  let [read, written] = [0, 0];
  const copyUpTo = (end: number): void => {
    while (read < end) offsets[written++] = read++;
  };
  const text = outer.text.replace(ESCAPE, (escape, index: number) => {
    const meaning = meaningOf(escape);
    copyUpTo(index);
    offsets.fill(index, written, (written += meaning.length));
    read += escape.length;
    return meaning;
  });
  copyUpTo(outer.text.length + 1);
  return { text, originalOffset: (offset) => outer.originalOffset(offsets[offset]!) };
}

function meaningOf(escape: string): string {
  if (escape.startsWith('%')) return Buffer.from(escape.replaceAll('%', ''), 'hex').toString();
  const [, hex, decimal] = /^(?:\\[ux]|&#x)(\w+)|^&#(\d+)/i.exec(escape) ?? [];
  if (hex ?? decimal) return String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal));
  const name = escape.startsWith('&') ? escape.slice(1, -1).toLowerCase() : escape.slice(1);
  return NAMED[name] ?? name;
}
