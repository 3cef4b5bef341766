/** One rule of thumb. Of a list of rows, the first that applies decides. */
export interface Row<Subject, Verdict> {
  readonly id: string;
  /** Truthy if the row applies. A string is the word that decided. */
  readonly when: (subject: Subject) => unknown;
  readonly verdict: Verdict;
  /** Something that this row decides, and no earlier one. It runs as a test. */
  readonly example: string;
}

export function decide<Subject, Verdict>(
  rows: readonly Row<Subject, Verdict>[],
  subject: Subject,
): { id: string; verdict: Verdict; word: string } | undefined {
  for (const { id, when, verdict } of rows) {
    const evidence = when(subject);
    if (evidence) return { id, verdict, word: typeof evidence === 'string' ? evidence : '' };
  }
  return undefined;
}
