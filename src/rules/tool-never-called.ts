import { valueOf } from '../evaluate';
import { setCode } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { propertiesOf, searchUse } from '../plugin/usage';
import type { Rule } from './rule';
import { isMisspelt } from './support/shapes/check-shape';
import { TOOL_SHAPE } from './support/shapes/descriptors';

export const toolNeverCalled: Rule = {
  id: 'tool-never-called',
  bearsOn: 'used',
  summary: "Murph 0.4.0 calls a plugin's tool only when it searches, and only a retrieval-eligible one.",
  *check(plugin) {
    for (const tool of plugin.connectors.flatMap((connector) => connector.tools)) {
      const use = searchUse(tool);
      if (
        typeof use === 'string' ||
        use.kind !== 'not-eligible' ||
        isMisspelt('retrievalEligible', tool.object, TOOL_SHAPE)
      )
        continue;
      const eligible = valueOf(tool.object, 'retrievalEligible');
      if (eligible?.kind === 'known' && eligible.value) continue;
      const takesQuery = propertiesOf(tool)?.fields.has('query');
      const advice = takesQuery
        ? 'Set retrievalEligible: true.'
        : 'Have a search tool or a context source return this data instead.';
      yield {
        severity: 'info',
        at: tool.nameAt,
        message: `Murph 0.4.0 never calls ${labelOf(tool)}. The model does not see a plugin's tools; Murph calls only retrieval-eligible ones, with a query. ${advice}`,
        fixes: () =>
          takesQuery
            ? [
                suggestion(
                  'Let Murph call it when it searches',
                  setCode(plugin, tool.object, 'retrievalEligible', 'true', ['name', 'description', 'sideEffectClass']),
                ),
              ]
            : [],
      };
    }
  },
};
