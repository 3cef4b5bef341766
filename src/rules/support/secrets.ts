import { isArgument, type Provenance, type Snapshot, visitSnapshots } from '../../evaluate';
import { CREDENTIALS_FILE } from '../../murph/layout';
import type { Plugin } from '../../plugin/model';
import { kindOfName } from '../../plugin/variable-names';
import { variableKind } from '../../plugin/variables';
import { type Carried, isStillReadable, keysReadFrom, outsideError } from '../../taint';

/** Something from Murph's host that a value holds in readable form. Whether it is a secret depends on the whole plugin. */
export type Exposed = Pick<Provenance, 'source' | 'treatments'> & Carried;

export const ISSUED_TOKEN = 'the token that a service issued';

export function exposedBy(value: Snapshot): Exposed | undefined {
  if (value.kind !== 'unknown' || (value.type && value.type !== 'string') || value.className === 'Response')
    return undefined;
  const provenance =
    value.provenance ?? (value.path?.length === 1 ? { source: value.path, treatments: [] } : undefined);
  return provenance && !isArgument(provenance.source) ? outsideError(provenance) : undefined;
}

export function exposedIn(values: readonly Snapshot[]): Exposed[] {
  const found: Exposed[] = [];
  visitSnapshots(values, (value) => {
    const exposed = exposedBy(value);
    if (exposed) found.push(exposed);
  });
  return found;
}

/** How a message names the secret, if it is one. */
export function secretOf(plugin: Plugin, exposed: Exposed): string | undefined {
  const [kind, name] = exposed.source;
  if (kind === 'reply') return isToken(exposed) && isStillReadable(exposed) ? ISSUED_TOKEN : undefined;
  if (name === undefined) return 'process.env, with every key on the host,';
  const key = keysReadFrom(exposed).at(-1);
  const isPassword = exposed.treatments.some((each) => 'name' in each && each.name === 'partOfUrl');
  const isSecret =
    kind === 'file'
      ? name.endsWith(CREDENTIALS_FILE) && key !== 'key'
      : isPassword || variableKind(plugin, name) === 'secret';
  // Of a credential that is JSON, the other fields are settings.
  const isSecretPart = key === undefined || key === 'value' || kindOfName(key) === 'secret';
  if (!isSecret || !isSecretPart || !isStillReadable(exposed)) return undefined;
  return kind === 'file' ? 'the stored credential' : name;
}

/** All that a service answered to a sign-in. It holds a token only if the sign-in succeeded. */
export function isWholeReply(exposed: Exposed): boolean {
  const { source } = exposed;
  return source[0] === 'reply' && source.length === 1 && keysReadFrom(exposed).length === 0 && isStillReadable(exposed);
}

function isToken(exposed: Exposed): boolean {
  const field = keysReadFrom(exposed).at(-1) ?? exposed.source[1];
  return field !== undefined && kindOfName(field) === 'secret';
}
