import { HOLES } from '../../text/holes';
import { wordSet } from '../../text/words';
import { type Classification, type Effect, gravest, READ, shown, unknown, WRITE } from '../effect';
import { among, is } from '../lexicon';
import { verdictOfName, wordsOf } from '../names';

const COMMENT = String.raw`--[^\n]*|#\s[^\n]*|/\*(?!!)[^]*?(?:\*/|$)`;
const REST = String.raw`\$(\w*)\$[^]*?(?:\$\1\$|$)|"[^"]*"|\x60[^\x60]*\x60|\[[\w ]*\]|[@:$]?[A-Za-z_\u00C0-\uD7FF][\w$\u00C0-\uD7FF]*|[();=.,]`;
/** Dialects disagree on whether a backslash escapes a quote. */
const STANDARD_TOKEN = new RegExp(String.raw`${COMMENT}|'[^']*(?:'|$)|${REST}`, 'gu');
const BACKSLASH_TOKEN = new RegExp(String.raw`${COMMENT}|'(?:\\[^]|[^'\\])*(?:'|$)|${REST}`, 'gu');
const LEADING_COMMENTS = /^(?:[\s(]|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*/;
const OPENING = new RegExp(
  String.raw`^(select\s([^]*\bfrom\s|\s*[\d*]|\s*\w+\()|with\s+(recursive\s+)?\S+\s*(as\b|\()|(insert|replace|merge|upsert)\s+(\w+\s+){0,2}into\s` +
    String.raw`|update\s+(\S+\s+){1,3}set\s|delete\s+from\s|truncate\s+\S+(\s+\S+)?\s*$|(begin|start\s+transaction)\s*;|pragma\s|explain\s+(analyze|select|\()` +
    String.raw`|(create|drop|alter)\s+(\w+\s+){0,3}(table|index|view|schema|database|function|trigger|sequence|measurement|user|role|extension)\s|show\s+(tables|columns|databases|schemas)` +
    String.raw`|(optional\s+)?match\s*(\w+\s*=\s*)?\(|(create|merge)\s*\()`,
  'i',
);

/** Statements that only their capitals tell from a sentence. */
const CAPITAL_OPENING =
  /^(INSERT|UPDATE|DELETE|MERGE|TRUNCATE|CREATE|ALTER|DROP|RENAME|GRANT|REVOKE|VACUUM|REINDEX|REFRESH|OPTIMIZE|COPY|CALL|EXEC|EXECUTE)\s+[\w"`[]|^(SET|USE|BEGIN)\b[^;]*;\s*[A-Z]/;

const READING = wordSet(
  'SELECT WITH VALUES TABLE FROM SHOW DESCRIBE DESC EXPLAIN FETCH MATCH OPTIONAL UNWIND RETURN FIND LIST',
);
/** These last no longer than the connection. */
const SESSION =
  wordSet(`BEGIN START COMMIT END ROLLBACK SAVEPOINT RELEASE SET RESET USE DECLARE CLOSE DEALLOCATE DISCARD
  LISTEN UNLISTEN PREPARE`);
const CHANGING =
  wordSet(`INSERT UPDATE DELETE MERGE UPSERT REPLACE TRUNCATE CREATE ALTER DROP RENAME GRANT REVOKE COMMENT
  VACUUM REINDEX CLUSTER REFRESH ANALYZE OPTIMIZE REPAIR LOAD IMPORT UNLOAD PUT REMOVE UNDROP NOTIFY KILL FLUSH RESTORE BACKUP`);
/** Functions of databases and their extensions that change something, though their names have no plain verb. */
const CHANGING_FUNCTIONS = wordSet(`NEXTVAL SETVAL PG_NOTIFY PG_TERMINATE_BACKEND PG_CANCEL_BACKEND LO_IMPORT LO_EXPORT
  LO_UNLINK LO_CREATE LO_CREAT LO_PUT LOWRITE LO_FROM_BYTEA DBLINK_EXEC PG_RELOAD_CONF PG_SWITCH_WAL PG_BACKUP_START
  PG_LOGICAL_SLOT_GET_CHANGES PG_REPLICATION_SLOT_ADVANCE HTTP_POST HTTP_PUT HTTP_PATCH COMPRESS_CHUNK WRITEFILE`);
const INNER_CHANGE =
  /^((INSERT|MERGE|REPLACE) INTO|INSERT (OR|IGNORE|OVERWRITE)|(DROP|ALTER|CREATE|TRUNCATE) TABLE|NEXT VALUE FOR)( |$)/;
const FILLERS =
  wordSet(`INTO FROM TABLE OR IGNORE REPLACE IF NOT EXISTS ONLY TEMP TEMPORARY UNIQUE INDEX VIEW MATERIALIZED
  VIRTUAL SCHEMA DATABASE`);
const STORED_PRAGMAS = wordSet('USER_VERSION APPLICATION_ID SCHEMA_VERSION AUTO_VACUUM PAGE_SIZE');

/** Strict enough that a sentence which starts with "update" or "select" does not pass. */
export function looksLikeSql(text: string): boolean {
  const statement = text.replace(LEADING_COMMENTS, '');
  return OPENING.test(statement) || CAPITAL_OPENING.test(statement);
}

/** The gravest of the statements, in any common dialect of SQL, or in Cypher. */
export function classifySql(text: string): Effect {
  const block = /^\s*DO\s+\$(\w*)\$\s*(?:BEGIN\s)?([^]*)\$\1\$/i.exec(text);
  const inBlock = block && classifySql(block[2]!);
  if (inBlock?.nature === 'write') return inBlock;
  const readings = text.includes("\\'") ? [STANDARD_TOKEN, BACKSLASH_TOKEN] : [STANDARD_TOKEN];
  const tokenized = readings.map((pattern) => text.replace(HOLES, ' $& ').match(pattern) ?? []);
  const closed = tokenized.filter((tokens) => !tokens.some((token) => /^'(?:$|[^]*[^']$)/.test(token)));
  const effects = (closed.length > 0 ? closed : tokenized).flatMap(statementsOf).map(classifyStatement);
  const telling = effects.filter(({ incidental }) => !incidental);
  return gravest(telling) ?? effects[0] ?? effect(unknown('it has no statement'), 'SQL');
}

function statementsOf(tokens: readonly string[]): string[][] {
  const statements: string[][] = [[]];
  for (const token of tokens) {
    if (token === ';') statements.push([]);
    else if (!/^(--|#|\/\*)/.test(token)) statements.at(-1)!.push(/^('|\$\w*\$)/.test(token) ? "'" : token);
  }
  return statements.filter((statement) => statement.length > 0);
}

function classifyStatement(tokens: readonly string[]): Effect {
  const words = tokens.map((token) => token.toUpperCase());
  const start = Math.max(
    0,
    words.findIndex((word) => word !== '('),
  );
  const keyword = words[start]!;
  const about = (verdict: Classification, index: number, nameFrom = index + 1): Effect =>
    effect(verdict, `${words[index]} ${nameAt(tokens, nameFrom)}`.trim());
  const aboutRoutine = (at: number): Effect =>
    about(
      verdictOfName(nameAt(tokens, at), "the routine's name") ?? unknown('what the routine does is not known'),
      start,
      at,
    );

  if (CHANGING.has(keyword)) return about(WRITE, start);
  if (keyword === 'EXPLAIN' && !words.slice(0, 8).some((word) => /^ANALY[SZ]E$/.test(word)))
    return effect(READ, keyword);
  if (keyword === 'SHOW') return effect(READ, keyword);
  const inner = words.findIndex((_, index) => index > start && changesAt(words, index, keyword));
  if (words[inner] === 'NEXT') return effect(WRITE, `NEXT VALUE FOR ${nameAt(tokens, inner + 3)}`);
  if (inner >= 0) return about(WRITE, inner);
  if (keyword === 'COPY') return about(words.includes('STDOUT') ? READ : WRITE, start);
  if (keyword === 'PRAGMA' && words.includes('='))
    return words.some((word) => STORED_PRAGMAS.has(word))
      ? about(WRITE, start)
      : { ...about(READ, start), incidental: true };
  if (keyword === 'PRAGMA') return about(READ, start);
  if (keyword === 'SET' && /^(GLOBAL|PERSIST|PASSWORD)$/.test(words[start + 1] ?? '')) return about(WRITE, start);
  if (SESSION.has(keyword)) return { ...effect(READ, keyword), incidental: true };
  if (/^(CALL|EXEC|EXECUTE)$/.test(keyword)) return aboutRoutine(start + 1);
  if (!READING.has(keyword)) return effect(unknown('its SQL statement is not known'), 'SQL');

  const routine = tokens.findIndex((_, index) => index > start && callsWriter(tokens, index));
  if (routine >= 0) return aboutRoutine(routine);
  const from = words.indexOf('FROM');
  return effect(READ, `${keyword === 'WITH' ? 'SELECT' : keyword} ${from < 0 ? '' : nameAt(tokens, from)}`.trim());
}

/** Whether a change starts here, within a statement that began as something else. */
function changesAt(words: readonly string[], index: number, keyword: string): boolean {
  const [previous = '', word = '', next = ''] = [words[index - 1], words[index], words[index + 1]];
  if (CHANGING_FUNCTIONS.has(word)) return next === '(' || (word === 'NEXTVAL' && previous === '.');
  if (previous === '.' || (previous === 'AS' && keyword !== 'PREPARE')) return false;
  if (/^(MATCH|OPTIONAL|UNWIND)$/.test(keyword)) return /^(CREATE|MERGE|SET|DELETE|REMOVE)$/.test(word);
  if (word === 'UPDATE') return !/^(FOR|KEY)$/.test(previous) && words.slice(index + 2, index + 10).includes('SET');
  if (word === 'INTO') return keyword !== 'FETCH' && keyword !== 'COPY' && !/^[@:]/.test(next);
  // A column may be called `delete`.
  if (word === 'DELETE') return next === 'FROM' && previous !== 'SELECT' && previous !== ',';
  return INNER_CHANGE.test(`${word} ${next} ${words[index + 2]}`);
}

/** `send_sms(…)` and `cron.schedule(…)` do, but neither `replace(…)` nor `date_add(…)`, which make one value from another. */
function callsWriter(tokens: readonly string[], index: number): boolean {
  const [previous = '', name = '', next] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (next !== '(' || /^(AS|WITH|RECURSIVE|\))$/i.test(previous)) return false;
  const words = wordsOf(name).filter((word) => word !== 'pg');
  if (words.length === 1) return previous === '.' && is(words[0], 'order', 'routineVerb');
  return (
    (is(words[0], 'order', 'routineVerb') || /^(reset|delete|send)$/.test(words.at(-1) ?? '')) &&
    !among(words, 'valueType')
  );
}

function nameAt(tokens: readonly string[], from: number): string {
  let index = from;
  while (FILLERS.has(tokens[index]?.toUpperCase() ?? '')) index++;
  while (tokens[index + 1] === '.') index += 2;
  const name = (tokens[index] ?? '').replace(/^["`[]|["`\]]$/g, '');
  return /^[\p{L}_]/u.test(name) ? shown(name) : '';
}

function effect(verdict: Classification, summary: string): Effect {
  return { ...verdict, summary, detail: { channel: 'sql' } };
}
