/** Text that must not be shown or stored. */
export interface Secret {
  readonly text: string;
  /** Where it came from, for messages: `ACME_KEY`, `the "access_token" of a reply`. */
  readonly origin: string;
  /** It is a credential for certain. Others are hidden only to be safe, so giving one away is no fault. */
  readonly isCredential: boolean;
  /** It has ordinary parts, as an address has, so a piece of it is no secret. */
  readonly isCompound?: boolean;
}

/** Whether text reads as made by a machine, and not as words, a number, a date or a version. */
export function looksLikeToken(text: string): boolean {
  if (text.length < 12 || !/^[\w+/=.:~%-]+$/.test(text)) return false;
  const parts = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const isUnpronounceable = (part: string): boolean => part.length >= 20 || /[^aeiouy\d]{6}/i.test(part);
  const switches = text.match(/\d(?=[a-z])|[a-z](?=\d)/gi) ?? [];
  const isShouting = (text.match(/[a-z][A-Z]/g) ?? []).length >= text.length / 5;
  return parts.some(isUnpronounceable) || switches.length >= 3 || isShouting || /[a-z]\d{6}|\d{6}[a-z]/i.test(text);
}

/** Decodes what can be decoded, and never throws. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** The key file or JSON in a value that was put into base64 to fit on one line. */
export function unwrappedKeyFile(value: string): string | undefined {
  const decoded = /^[\w+/=\s-]{40,}$/.test(value) ? Buffer.from(value, 'base64').toString() : '';
  return /^(-----BEGIN|\{\s*")/.test(decoded) ? decoded : undefined;
}
