import { ARTIFACT_TYPES } from '../../murph/connector';
import { ARTIFACT_FIELDS } from '../../murph/fields';
import { RESULT_LIMIT, SOURCE_TIMEOUT_MS } from '../../murph/running';
import { error, warning } from '../../protocol/remark';
import type { HandlerKind, Remark } from '../../protocol/run';
import { grouped } from '../../protocol/wording';
import type { Descriptor } from './connectors';

const MAX_ARTIFACT_FLAGS = 10;
const THROWS = 'Murph throws while it plans the reply';

export const TOO_SLOW = error(
  `It took more than ${grouped(SOURCE_TIMEOUT_MS)} ms, so Murph would count it as empty and log nothing.`,
);

export function thrownFlags(kind: HandlerKind): Remark[] {
  if (kind === 'source') return [error('Murph would count this source as empty and log nothing.')];
  return kind === 'tool' ? [error('Murph would record a failed call and draft without it.')] : [];
}

/** For a result that `JSON.stringify` refuses, such as one with a cycle or a BigInt. */
export function unwritableFlags(kind: HandlerKind): Remark[] {
  return kind === 'source' ? [error('Murph cannot put this into its prompt, and drafts no reply.')] : thrownFlags(kind);
}

/** What Murph would make of a result without a word. `json` is missing where `JSON.stringify` gives nothing. */
export function resultFlags(kind: HandlerKind, result: unknown, json: string | undefined): Remark[] {
  if (kind === 'isConfigured')
    return typeof result === 'boolean' ? [] : [warning(`It gave ${kindOf(result)}. It should give a boolean at once.`)];
  if (kind === 'source') return artifactFlags(result);
  if (json === undefined) return [error(`It gave ${kindOf(result)}, which makes the call fail in Murph.`)];
  if (json.length <= RESULT_LIMIT) return [];
  return [warning(`Its JSON is ${grouped(json.length)} characters. Murph keeps the first ${grouped(RESULT_LIMIT)}.`)];
}

function artifactFlags(result: unknown): Remark[] {
  // Murph flattens the sources' results, so one artifact on its own passes too.
  const isOne = typeof (result as Descriptor | undefined)?.source === 'string';
  if (!Array.isArray(result) && !isOne)
    return [error(`It gave ${kindOf(result)}, not an array of artifacts, so ${THROWS}.`)];
  const flags = [result].flat().flatMap((artifact: unknown, index) => {
    const subject = `Artifact ${index + 1}`;
    if (typeof artifact !== 'object' || artifact === null)
      return error(`${subject} is ${kindOf(artifact)}, so ${THROWS}.`);
    const { type } = artifact as Descriptor;
    const missing = Object.entries(ARTIFACT_FIELDS).flatMap(([key, { whenMissing }]) => {
      const value = (artifact as Descriptor)[key];
      if (!whenMissing || typeof value === 'string') return [];
      const fault =
        value === undefined ? `${subject} has no "${key}"` : `${subject} has ${kindOf(value)} as its "${key}"`;
      if (key === 'source') return error(`${fault}, so ${whenMissing}.`);
      return warning(value === undefined ? `${fault}, so ${whenMissing}.` : `${fault}, where Murph expects a string.`);
    });
    return typeof type === 'string' && !ARTIFACT_TYPES.some((each) => each === type)
      ? [...missing, warning(`${subject} has the type ${JSON.stringify(type)}, which is not one of Murph's.`)]
      : missing;
  });
  const gravestFirst = flags.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const rest = flags.length - MAX_ARTIFACT_FLAGS;
  return rest > 0
    ? [...gravestFirst.slice(0, MAX_ARTIFACT_FLAGS), warning(`And ${rest} more like these.`)]
    : gravestFirst;
}

function kindOf(value: unknown): string {
  if (value == null) return String(value);
  if (value instanceof Promise) return 'a promise';
  return Array.isArray(value) ? 'an array' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
