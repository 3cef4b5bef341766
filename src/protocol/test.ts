import type { Output, StackFrame } from './run';

export const TESTS_FOLDER = 'tests';
export const RECORDING_EXTENSION = '.murph.json';
export const RECORDING_GLOB = `**/${TESTS_FOLDER}/**/*${RECORDING_EXTENSION}`;

/** A recording on disk. */
export interface SavedTest {
  readonly root: string;
  /** Its path in the tests folder, without the extension. */
  readonly name: string;
  readonly path: string;
}

export interface TestResult extends SavedTest {
  /** How the service was made to fail, such as `HTTP 500`. Missing for the test itself. */
  readonly drill?: string;
  /** `updated`: it differed, and the recording now expects what it gave. */
  readonly status: 'passed' | 'failed' | 'updated';
  readonly ms: number;
  readonly failures: readonly TestFailure[];
  readonly warnings: readonly string[];
  readonly console: readonly Output[];
}

export interface TestFailure {
  readonly message: string;
  /** The two sides of a diff. */
  readonly expected?: string;
  readonly actual?: string;
  /** In the recording, one-based. */
  readonly line?: number;
  readonly stack?: readonly StackFrame[];
}
