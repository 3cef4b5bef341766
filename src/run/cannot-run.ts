/** The run cannot start, for a reason that the user can mend. */
export class CannotRun extends Error {}
