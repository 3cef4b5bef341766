import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface TabsProps<Tab extends string> {
  label: string;
  tabs: Readonly<Record<Tab, string>>;
  chosen: Tab;
  onChoose(tab: Tab): void;
  children: ComponentChildren;
}

/** One stop for the Tab key; the arrow keys, Home and End choose. */
export function Tabs<Tab extends string>({ label, tabs, chosen, onChoose, children }: TabsProps<Tab>): VNode {
  const id = useId();
  const names = Object.keys(tabs) as Tab[];

  function move(event: KeyboardEvent): void {
    const index = names.indexOf(chosen);
    const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const name = names.at(target % names.length)!;
    onChoose(name);
    document.getElementById(id + name)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {names.map((name) => (
          <button
            id={id + name}
            role="tab"
            aria-selected={name === chosen}
            aria-controls={id}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={id + chosen}>
        {children}
      </div>
    </>
  );
}
