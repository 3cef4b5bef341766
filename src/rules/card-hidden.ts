import { valueOf } from '../evaluate';
import { appendToArray } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { RUNNING_DISTRIBUTION } from '../murph/connector';
import { isCardHidden } from '../plugin/cards';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const cardHidden: Rule = {
  id: 'card-hidden',
  bearsOn: 'used',
  summary: 'A connector whose `distributions` leave out `team` gets no card.',
  check: (plugin) =>
    plugin.connectors.filter(isCardHidden).map((connector) => ({
      severity: 'warning',
      at: valueAt(connector.object, 'distributions', connectorAt(connector)),
      message: `Murph runs as "${RUNNING_DISTRIBUTION}", which is not among these distributions. The connector gets no card, so nobody can connect it.`,
      fixes: () => [
        suggestion(
          `Add "${RUNNING_DISTRIBUTION}"`,
          appendToArray(plugin, valueOf(connector.object, 'distributions'), `'${RUNNING_DISTRIBUTION}'`),
        ),
      ],
    })),
};
