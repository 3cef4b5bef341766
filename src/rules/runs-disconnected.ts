import { valueOf } from '../evaluate';
import { setCode } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { searchUse } from '../plugin/usage';
import type { Rule } from './rule';
import { isMisspelt } from './support/shapes/check-shape';
import { TOOL_SHAPE } from './support/shapes/descriptors';

const KEY = 'requiresWorkspaceEnablement';

export const runsDisconnected: Rule = {
  id: 'runs-disconnected',
  bearsOn: 'used',
  summary: 'Without `requiresWorkspaceEnablement`, Murph calls a tool even while its connector has no credential.',
  *check(plugin) {
    for (const tool of plugin.connectors.flatMap((connector) => connector.tools)) {
      const { object, nameAt } = tool;
      const flag = valueOf(object, KEY);
      // An explicit `false` is a decision.
      if (
        (flag && (flag.kind !== 'known' || flag.value != null)) ||
        object.open ||
        searchUse(tool) !== 'called' ||
        isMisspelt(KEY, object, TOOL_SHAPE)
      )
        continue;
      yield {
        severity: 'info',
        at: nameAt,
        message: `Murph calls ${labelOf(tool)} even while the connector is not connected. Set ${KEY}: true to have it wait for a credential.`,
        fixes: () => [
          suggestion(
            'Run it only while connected',
            setCode(plugin, object, KEY, 'true', ['sideEffectClass', 'retrievalEligible', 'retrieval', 'optional']),
          ),
        ],
      };
    }
  },
};
