import { type Span, textOf } from '../files/source-file';
import { type Fix, replace, safeFix, suggestion } from '../fixes/fix';
import { type FieldFact, SKILL_FIELDS } from '../murph/fields';
import { BUILT_IN_NAMES } from '../murph/names';
import { headerValue } from '../murph/skill-header';
import type { Skill, SkillLine } from '../plugin/model';
import { skillLine } from '../plugin/skill';
import { closest, didYouMean, listOf, quote } from '../text/words';
import type { Problem, Rule } from './rule';
import { closestValue } from './support/shapes/check-shape';

const KEYS = Object.keys(SKILL_FIELDS);
const SYNONYMS = new Map(
  Object.entries({
    contextSources: 'contextSourceNames',
    sources: 'contextSourceNames',
    channels: 'channelNames',
    modes: 'sessionModes',
    risk: 'riskLevel',
    grounding: 'groundingPolicy',
    domains: 'knowledgeDomains',
  }),
);
const NOT_YAML = "A skill's header is not YAML";

export const skillField: Rule = {
  id: 'skill-field',
  bearsOn: 'used',
  summary: "A skill's header is not YAML: each field must be on one line, with a key and value that Murph knows.",
  hasSafeFixes: true,
  *check({ skills, manifest }, { holders }) {
    const isChannel = (name: string): boolean =>
      BUILT_IN_NAMES.channel.has(name) || name === manifest.id || holders('channel', name).length > 0;
    for (const skill of skills) {
      let nestedUntil = 0;
      for (const line of skill.lines) {
        const isKnown = KEYS.includes(line.key);
        if ((line.keyAt.start < nestedUntil && !isKnown) || !/^\w[\w-]*$/.test(line.key)) continue;
        const below = continuation(skill, line);
        nestedUntil = Math.max(nestedUntil, below.at(-1)?.end ?? 0);
        if (!isKnown) yield unknownKey(skill, line);
        else if (skillLine(skill, line.key) !== line)
          yield {
            severity: 'warning',
            at: line.keyAt,
            message: `"${line.key}" is given again further down, and Murph sees only the last.`,
          };
        else if (below.length > 0) yield severalLines(line, below);
        else yield* checkValue(line, SKILL_FIELDS[line.key]!, isChannel);
      }
    }
  },
};

/** The lines that YAML would take as part of this field. */
function continuation({ file, header }: Skill, { keyAt }: SkillLine): Span[] {
  const { line, character } = file.positionAt(keyAt.start);
  const lines: Span[] = [];
  for (let next = file.lineSpan(line + 1); next.start < header!.end; next = file.lineSpan(line + 1 + lines.length)) {
    const [, indent = '', rest = ''] = /^(\s*)(.*)/.exec(textOf(next))!;
    const isOwnField = KEYS.includes(rest.split(':')[0]!.trim());
    if (rest === '' || rest.startsWith('#') || isOwnField || (indent.length <= character && !/^(?:- |\])/.test(rest)))
      break;
    lines.push(next);
  }
  return lines;
}

function unknownKey(skill: Skill, { key, keyAt }: SkillLine): Problem {
  const meant = SYNONYMS.get(key) ?? closest(key, KEYS);
  if (!meant)
    return {
      severity: 'info',
      at: keyAt,
      message: `Murph does not read ${quote(key)}. It selects a skill whatever the topic, by channelNames, sessionModes and contextSourceNames alone.`,
    };
  const fixes = (): (Fix | undefined)[] =>
    skillLine(skill, meant) ? [] : [suggestion(`Change to "${meant}"`, replace(keyAt, meant))];
  return { severity: 'warning', at: keyAt, message: `Murph does not read ${quote(key)}.${didYouMean(meant)}`, fixes };
}

function severalLines({ key, keyAt, raw }: SkillLine, below: readonly Span[]): Problem {
  const texts = below.map((line) => textOf(line).trim());
  const isList = SKILL_FIELDS[key]!.type === 'strings';
  const items = [raw, ...texts]
    .flatMap((text) =>
      text
        .replace(/\s+#.*/, '')
        .replace(/^-\s+|^\[|\]$/g, '')
        .split(','),
    )
    .map((item) => unquoted(item.trim()))
    .filter(Boolean);
  const inline = isList ? `[${items.join(', ')}]` : [raw.replace(/^[>|][+-]?$/, ''), ...texts].join(' ').trim();
  const make = isList && texts.some((text) => /\s#/.test(text)) ? suggestion : safeFix;
  return {
    severity: 'warning',
    at: keyAt,
    message: `${NOT_YAML}: Murph reads only the first line of "${key}", and loses the rest. Write it on one line${isList ? ', as [a, b]' : ''}.`,
    fixes: () => [make('Put it on one line', replace(keyAt.file.span(keyAt.end, below.at(-1)!.end), `: ${inline}`))],
  };
}

function unquoted(text: string): string {
  return text.replace(/^(['"])(.*)\1$/, '$2');
}

function withoutComment(raw: string): string {
  return raw.replace(/\s+#\s.*|(?<=\])\s*#.*/, '');
}

/** Quotes and comments, which YAML would drop and Murph keeps. */
export function hasYamlLeftovers({ raw }: SkillLine): boolean {
  return withoutComment(raw) !== raw || /^['"]/.test(raw) || (raw.startsWith('[') && !raw.endsWith(']'));
}

function* checkValue(line: SkillLine, fact: FieldFact, isChannel: (name: string) => boolean): Iterable<Problem> {
  const { key, raw, valueAt } = line;
  const warning = (at: Span, message: string, fixes?: Problem['fixes']): Problem => ({
    severity: 'warning',
    at,
    message,
    fixes,
  });
  if (key === 'description') {
    if (Array.isArray(headerValue(raw)))
      yield warning(valueAt, 'Murph takes text in brackets for a list, and drops the description.');
    return;
  }
  if (hasYamlLeftovers(line)) return yield leftovers(line, fact);
  if (fact.type === 'number') {
    if (typeof headerValue(raw) !== 'number')
      yield warning(raw ? valueAt : line.keyAt, `"${key}" must be a number. Murph silently uses ${raw ? '10' : '0'}.`);
    return;
  }
  for (const { text, at } of fact.type === 'strings' ? line.items : [{ text: raw, at: raw ? valueAt : line.keyAt }]) {
    const values = fact.values ?? (key === 'channelNames' ? fact.suggestions : undefined);
    if (!values || values.includes(text) || (key === 'channelNames' && isChannel(text))) continue;
    const meant = closestValue(text, values);
    const fixes = (): (Fix | undefined)[] =>
      (raw ? (meant ? [meant] : values) : []).map((each) => suggestion(`Change to "${each}"`, replace(at, each)));
    const effect = fact.type === 'strings' ? 'It never matches' : `Murph silently uses "${values[0]}"`;
    if (key !== 'channelNames')
      yield warning(
        at,
        `${quote(text)} is not a value of "${key}". ${effect}.${didYouMean(meant) || ` Use ${listOf(values.map(quote), 'or')}.`}`,
        fixes,
      );
    else {
      const mayBePlugin =
        !meant && /^(?:teams|mattermost|telegram|matrix|zulip|rocketchat|whatsapp|signal|irc|email)$/.test(text);
      const message = `"${key}" lists chat services such as "slack", not rooms. ${quote(text)} matches only if a channel plugin has that id.${didYouMean(meant)}`;
      yield { severity: mayBePlugin ? 'info' : 'warning', at, message, fixes };
    }
  }
  if (key === 'riskLevel' && raw === 'high') {
    yield {
      severity: 'info',
      at: valueAt,
      message:
        'Murph selects skills whatever the topic. While this one is selected, no reply at all is sent automatically.',
    };
  }
}

function leftovers({ key, raw, valueAt }: SkillLine, { type }: FieldFact): Problem {
  const bare = withoutComment(raw);
  const at = valueAt;
  if (bare !== raw) {
    const { file, start, end } = valueAt;
    const lineStart = file.lineSpan(file.positionAt(start).line).start;
    const move = [
      replace(file.span(lineStart, lineStart), `${raw.slice(bare.length).trim()}\n`),
      replace(file.span(start + bare.length, end), ''),
    ];
    return {
      severity: 'warning',
      at,
      message: `${NOT_YAML}: this comment becomes part of "${key}". Put it on a line of its own.`,
      fixes: () => [safeFix('Move the comment above', move)],
    };
  }
  if (raw.startsWith('['))
    return {
      severity: 'warning',
      at,
      message: `The list in "${key}" has no closing ] on this line, so Murph takes the [ for part of a name.`,
      fixes: () => [suggestion('Close the list', replace(at, `${raw}]`))],
    };
  const plain =
    type === 'strings'
      ? `[${unquoted(raw)
          .split(',')
          .map((item) => item.replace(/['"]/g, '').trim())
          .join(', ')}]`
      : unquoted(raw);
  // Murph keys a skill by its name, so changing that is the author's call.
  const make = key === 'name' ? suggestion : safeFix;
  return {
    severity: 'warning',
    at,
    message: `${NOT_YAML}: the quotes become part of "${key}". Remove them.`,
    fixes: () => (plain === raw ? [] : [make('Remove the quotes', replace(at, plain))]),
  };
}
