import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/editor/programs.mjs';
import { Editor, type EditorOptions } from './editor';

export { Editor, showsText } from './editor';
export { eventually } from './eventually';
export * from './files';

/** Gives the enclosing `describe` one editor. A failed test leaves a picture of it in .cache/failures/. */
export function useEditor(options: EditorOptions, ready: (editor: Editor) => unknown) {
  let editor: Editor | undefined;
  before(async () => {
    editor = await Editor.open(options);
    await ready(editor);
  });
  afterEach(async function () {
    if (!this.currentTest?.isFailed()) return;
    const folder = join(ROOT, '.cache', 'failures');
    mkdirSync(folder, { recursive: true });
    await editor?.page.screenshot({ path: join(folder, `${this.currentTest.title.replace(/\W+/g, '-')}.png`) });
  });
  after(() => editor?.close());
}
