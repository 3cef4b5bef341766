import { declarationOf } from '../plugin/declaration';
import type { Plugin } from '../plugin/model';
import type { Rule } from '../rules/rule';

/** The rules that found nothing in what one plugin declares. Most keystrokes are inside a function, and leave that as it was. */
export class QuietRules {
  #declaration: readonly unknown[] = [];
  readonly #rules = new Set<Rule>();

  /** Of all rules, those that may find something now. */
  due(plugin: Plugin, rules: readonly Rule[]): Rule[] {
    const [before, now] = [this.#declaration, declarationOf(plugin)];
    if (before.length !== now.length || !before.every((part, index) => Object.is(part, now[index])))
      this.#rules.clear();
    this.#declaration = now;
    return rules.filter((rule) => !this.#rules.has(rule));
  }

  foundNothing(plugin: Plugin, rule: Rule): void {
    const { byDeclaration } = rule;
    if (byDeclaration === true || byDeclaration?.(plugin)) this.#rules.add(rule);
  }
}
