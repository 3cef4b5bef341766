import { CONTRIBUTIONS } from '../../../murph/connector';
import {
  ARTIFACT_FIELDS,
  CONNECTOR_FIELDS,
  CREDENTIAL_FIELDS,
  SOURCE_FIELDS,
  TOOL_FIELDS,
} from '../../../murph/fields';
import type { Shape } from './check-shape';
import * as validators from './validators';

function meaning(wanted: string, words: string): Record<string, string> {
  return Object.fromEntries(words.split(' ').map((word) => [word, wanted]));
}

export const CONNECTOR_SHAPE: Shape = {
  validator: validators.connector,
  facts: CONNECTOR_FIELDS,
  synonyms: {
    ...meaning('name', 'displayName title label'),
    ...meaning('contextSources', 'sources context'),
    ...meaning('tools', 'actions functions'),
  },
  skipped: [
    'id',
    'credential',
    ...Object.values(CONTRIBUTIONS).flatMap(({ refused, ignored }) => [refused, ...ignored]),
  ],
};

export const CREDENTIAL_SHAPE: Shape = {
  validator: validators.credential,
  facts: CREDENTIAL_FIELDS,
  synonyms: {
    ...meaning('authType', 'type auth'),
    ...meaning('credentialKind', 'kind'),
    ...meaning('envKey', 'env envVar envName'),
    ...meaning('credentialLabel', 'label'),
    ...meaning('installPath', 'installUrl authUrl'),
  },
};

export const TOOL_SHAPE: Shape = {
  validator: validators.tool,
  facts: TOOL_FIELDS,
  synonyms: {
    ...meaning('execute', 'run handler call invoke exec handle fn func retrieve'),
    ...meaning('inputSchema', 'parameters params schema input inputs args'),
    ...meaning('name', 'id'),
  },
  skipped: ['sideEffectClass'],
};

export const SOURCE_SHAPE: Shape = {
  validator: validators.source,
  facts: SOURCE_FIELDS,
  synonyms: { ...meaning('retrieve', 'execute run handler fetch search load get'), ...meaning('name', 'id') },
};

/** What services call the things that Murph has an artifact type for. */
export const ARTIFACT_TYPE_SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...meaning('issue', 'ticket task bug story incident work_item card'),
    ...meaning('document', 'page article note wiki'),
    ...meaning('pull_request', 'pr merge_request'),
  }),
);

export const ARTIFACT_SHAPE: Shape = {
  validator: validators.artifact,
  facts: ARTIFACT_FIELDS,
  synonyms: {
    ...meaning('text', 'content body snippet summary description'),
    ...meaning('title', 'name subject'),
    ...meaning('url', 'link href'),
    ...meaning('type', 'kind'),
    ...meaning('source', 'provider'),
  },
};
