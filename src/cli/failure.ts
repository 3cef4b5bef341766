export const EXIT = { fine: 0, faults: 1, unable: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The command cannot do its job, for a reason that the user can mend. */
export class Unable extends Error {}
