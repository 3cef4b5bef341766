import type { Report } from '../check/report';
import { placeOf, viewOf } from '../presentation/view';
import { knownString, knownStrings, toData, valueOf } from '../evaluate';
import type { Member } from '../plugin/model';
import { propertiesOf, schemaOf } from '../plugin/usage';
import type { InputField, Runnable, Runnables } from '../protocol/run';
import { variablesOf } from './variables';

const CONTROLS: Readonly<Record<string, InputField['type']>> = {
  string: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
};

export function runnablesOf(report: Report): Runnables {
  const { plugin, redact } = report;
  const named = (member: Member): Runnable[] => {
    const { kind, name, object, at } = member;
    const description = knownString(valueOf(object, 'description'));
    return name === undefined ? [] : [{ kind, name, description, at: placeOf(report, at), fields: fieldsOf(member) }];
  };
  const handlers = plugin.connectors.flatMap(({ id, tools, sources, isConfigured, module }): Runnable[] => [
    ...[...tools, ...sources].flatMap(named),
    ...(id !== undefined && isConfigured
      ? [
          {
            kind: 'isConfigured',
            name: id,
            at: placeOf(report, isConfigured.field.at ?? module.file.span(0, 0)),
          } as const,
        ]
      : []),
  ]);
  const all: Runnables = {
    root: plugin.root,
    name: viewOf(report, false).name,
    handlers,
    variables: variablesOf(plugin),
  };
  return JSON.parse(JSON.stringify(all), (_key, value: unknown) => (typeof value === 'string' ? redact(value) : value));
}

function fieldsOf(member: Member): InputField[] | undefined {
  const properties = member.kind === 'tool' ? propertiesOf(member) : undefined;
  if (!properties || properties.open) return undefined;
  const required = knownStrings(valueOf(schemaOf(member), 'required')) ?? [];
  return Array.from(properties.fields, ([name, { value }]) => {
    const schema = Object(toData(value, () => undefined)) as Record<string, unknown>;
    const choices = Array.isArray(schema.enum) && !schema.enum.includes(undefined) ? schema.enum : undefined;
    const types = [schema.type].flat().filter((type) => type !== 'null');
    const simple =
      types.length === 1 && Object.hasOwn(CONTROLS, String(types[0])) ? CONTROLS[String(types[0])] : undefined;
    return {
      name,
      type: choices ? 'choice' : (simple ?? 'json'),
      required: required.includes(name),
      description: typeof schema.description === 'string' ? schema.description : undefined,
      choices,
      default: schema.default,
    };
  });
}
