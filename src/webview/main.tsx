import { render } from 'preact';
import type { ToPage } from '../protocol/panel';
import { send } from './host';
import { keep, recall, turnTo } from './memory';
import { Page } from './page';
import './styles/index.css';

const container = document.getElementById('page')!;
let drawnRoot: string | undefined;

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  const root = data.view?.root;
  const isAnother = root !== undefined && root !== drawnRoot;
  drawnRoot = root;
  if (isAnother) turnTo(root);
  render(<Page {...data} />, container);
  if (isAnother) window.scrollTo(0, recall<number>('scroll') ?? 0);
});

window.addEventListener('scroll', () => drawnRoot && keep('scroll', window.scrollY), { passive: true });

window.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.querySelector<HTMLElement>('.find input')?.focus();
});

send({ kind: 'ready' });
