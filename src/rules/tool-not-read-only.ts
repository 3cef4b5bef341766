import { describe, isNullish, knownString, type Snapshot } from '../evaluate';
import { contains, isSameSpan, type Span } from '../files/source-file';
import { renameKey, setString } from '../fixes/code';
import { type Fix, suggestion } from '../fixes/fix';
import { labelOf, removeEntry, removeMember } from '../fixes/members';
import { READ_CLASS } from '../murph/connector';
import { writesOf } from '../plugin/effects';
import { both, headOf, objectOf, presenceOfField } from '../plugin/members';
import type { Connector, Entry, Member, Plugin } from '../plugin/model';
import { capitalised, closest } from '../text/words';
import { connectorAt, judge, readField, REFUSES, valueAt } from './support/judge';
import type { Problem, Rule } from './rule';

const KEY = 'sideEffectClass';

export const toolNotReadOnly: Rule = {
  id: 'tool-not-read-only',
  bearsOn: 'safe',
  summary: "Every tool must say `sideEffectClass: 'read'`.",
  check: (plugin) =>
    plugin.connectors.flatMap((connector) => [
      ...connector.tools.flatMap((tool) => checkTool(plugin, connector, tool)),
      ...connector.entries.tool
        .filter(({ value }) => !objectOf(value))
        .flatMap((entry) => checkOther(plugin, connector, entry)),
    ]),
};

function checkTool(plugin: Plugin, connector: Connector, tool: Member): Problem[] {
  return judge({
    value: readField(tool.object, KEY),
    presence: both(connector.presence, presenceOfField(tool, KEY)),
    subject: `the side-effect class of ${labelOf(tool)}`,
    at: valueAt(tool.object, KEY, tool.nameAt),
    refuses: (value) => (value.kind === 'text' ? undefined : knownString(value) !== READ_CLASS),
    explain(value) {
      const at = isNullish(value) ? (misspeltClass(tool)?.keyAt ?? tool.nameAt) : headOf(value.at ?? tool.nameAt);
      const fault = isNullish(value) ? `has no ${KEY}` : `has the class ${describe(value)}`;
      return {
        at,
        message: `${capitalised(labelOf(tool))} ${fault}. A plugin's tools must all be 'read', so ${REFUSES}.`,
        related: contains(tool.at, at) ? [] : [{ at: tool.nameAt, message: 'The tool' }],
        fixes: () => [markAsRead(plugin, tool, value), removeMember(plugin, connector, tool)],
      };
    },
  });
}

function misspeltClass({ object }: Member): ReturnType<Member['object']['fields']['get']> {
  return [...object.fields].find(
    ([key, { value }]) => closest(key, [KEY]) || (/^sideEffects?$/.test(key) && knownString(value) === READ_CLASS),
  )?.[1];
}

/** The tool, and those whose class is written in the same place, so that one edit changes them all. */
function toolsSharingClass({ connectors }: Plugin, tool: Member): Member[] {
  const placeOf = ({ object }: Member): Span | undefined => object.fields.get(KEY)?.value.at ?? object.at;
  const own = placeOf(tool);
  return connectors
    .flatMap(({ tools }) => tools)
    .filter((each) => {
      const place = placeOf(each);
      return each === tool || (own !== undefined && place !== undefined && isSameSpan(own, place));
    });
}

function markAsRead(plugin: Plugin, tool: Member, value: Snapshot): Fix | undefined {
  if (toolsSharingClass(plugin, tool).some((each) => writesOf(plugin, each).length > 0)) return undefined;
  const misspelt = isNullish(value) && !tool.object.fields.has(KEY) ? misspeltClass(tool) : undefined;
  if (misspelt && knownString(misspelt.value) === READ_CLASS)
    return suggestion(`Change the key to "${KEY}"`, renameKey(plugin, misspelt, KEY));
  return suggestion(
    "Set the class to 'read'",
    setString(plugin, tool.object, KEY, READ_CLASS, tool.at, ['name', 'description']),
  );
}

function checkOther(plugin: Plugin, connector: Connector, entry: Entry): Problem[] {
  const at = headOf(entry.at ?? entry.value.at ?? connectorAt(connector));
  const advice =
    entry.value.kind === 'list'
      ? ' Spread it with "...".'
      : entry.value.kind === 'function'
        ? ' Call it, if it makes a tool.'
        : '';
  return judge({
    value: entry.value,
    presence: entry.value.kind === 'unknown' ? 'always' : both(connector.presence, entry.presence),
    subject: 'whether this is a read-only tool',
    at,
    refuses: () => true,
    explain: (value) => ({
      at,
      message: `This entry of "tools" is ${describe(value)}, which is no read-only tool, so ${REFUSES}.${advice}`,
      fixes: () => [
        value.kind === 'known' && entry.presence === 'always'
          ? suggestion('Remove the entry', removeEntry(plugin, connector, entry))
          : undefined,
      ],
    }),
  });
}
