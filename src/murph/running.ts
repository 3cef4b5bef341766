/** Murph calls a search tool with `{ query, limit: SEARCH_LIMIT }`, and nothing else. */
export const SEARCH_LIMIT = 5;
export const SEARCH_INPUTS: readonly string[] = ['query', 'limit'];

/** A tool's result is cut to this many characters of JSON, and so are all tools' results together. */
export const RESULT_LIMIT = 4_000;

/** By default. The operator can change it. */
export const SOURCE_TIMEOUT_MS = 3_000;

/** The one source that a skill can list without it having been enabled. */
export const ALWAYS_ENABLED_SOURCE = 'memory.linked_artifacts';
