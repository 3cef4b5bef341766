import type { ESTree } from 'meriyah';
import { descendantsOf, isHookMethod, spanOf, unexported } from '../../evaluate';
import { contains, type Span, textOf } from '../../files/source-file';
import type { Plugin } from '../../plugin/model';
import { subjectsOf } from './subjects';

const REACHES_OUT = /\b(await|fetch)\b|Sync\(|\.then\(/;

interface Subclass {
  readonly node: ESTree.ClassDeclaration;
  readonly at: Span;
}

/** A method that only a package can call, so that no trace holds what it does. */
export interface Override {
  readonly name: string;
  readonly module: string;
  readonly at: Span;
}

/** The methods that the plugin's subclasses of a package's class have, and that no handler is seen to call. */
export function unfollowedOverrides(plugin: Plugin): Override[] {
  const subclasses = [...plugin.parses.values()].flatMap((parsed) =>
    ('program' in parsed ? parsed.program.body.map(unexported) : []).flatMap((node): Subclass[] =>
      node.type === 'ClassDeclaration' && node.superClass ? [{ node, at: spanOf(parsed.file, node) }] : [],
    ),
  );
  if (subclasses.length === 0) return [];
  const calls = subjectsOf(plugin).flatMap(({ run }) => run.trace.calls);
  const constructions = calls.filter(
    ({ target }) => target.steps.at(-1)?.kind === 'new' && !/^(node:|globalThis$)/.test(target.module),
  );
  const isFollowed = (method: Span): boolean => calls.some(({ chain }) => chain.some((at) => contains(method, at)));

  return subclasses.flatMap((subclass) => {
    const module = constructions.find(({ chain }) => constructs(chain.at(-1)!, subclass))?.target.module;
    if (module === undefined) return [];
    return subclass.node.body.body.flatMap((member): Override[] => {
      if (member.type !== 'MethodDefinition' || member.kind !== 'method' || member.static) return [];
      if (member.key?.type !== 'Identifier') return [];
      const [{ name }, method] = [member.key, spanOf(subclass.at.file, member)];
      if (
        isHookMethod(name) ||
        isFollowed(method) ||
        !descendantsOf(member).some(({ type }) => type === 'CallExpression')
      )
        return [];
      // One that works in memory leaves no call in a trace, even when the plugin uses it.
      const mayBeHelper = !REACHES_OUT.test(textOf(method)) && isUsed(plugin, name);
      return mayBeHelper ? [] : [{ name, module, at: spanOf(method.file, member.key) }];
    });
  });
}

/** A package's constructor is reached by the subclass's `super(…)` or, if it has no constructor, by its `new`. */
function constructs(call: Span, { node, at }: Subclass): boolean {
  const [, created, isSuper] = /^(?:new\s+([\w$]+)|(super))/.exec(textOf(call)) ?? [];
  return isSuper ? contains(at, call) : created !== undefined && created === node.id?.name;
}

function isUsed({ parses }: Plugin, name: string): boolean {
  const use = new RegExp(String.raw`(?<!super|console)\.${name.replaceAll('$', '\\$')}(?![\w$])`);
  return [...parses.values()].some(({ file }) => use.test(file.text));
}
