import { render } from 'preact';
import type { ToPage } from '../protocol/panel';
import { remember, remembered, send } from './host';
import { Page } from './page';
import './styles/index.css';

const container = document.getElementById('page')!;
let drawnRoot: string | undefined;

window.addEventListener('message', ({ data: { view, lastGood } }: MessageEvent<ToPage>) => {
  render(<Page view={view} lastGood={lastGood} />, container);
  if (view?.root === drawnRoot) return;
  drawnRoot = view?.root;
  if (!view) return;
  // The same plugin comes back where it was left; another starts at the top.
  if (view.root !== remembered().root) remember({ root: view.root, scroll: 0 });
  window.scrollTo(0, remembered().scroll ?? 0);
});

window.addEventListener('scroll', () => drawnRoot && remember({ scroll: window.scrollY }), { passive: true });

send({ kind: 'ready' });
