import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../cli/harness';

const pagesIn = (folder: string) =>
  fs
    .readdirSync(path.join(PROJECT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.posix.join(folder, name));

const PAGES = ['.', 'docs', 'docs/rules', 'media', 'media/walkthrough', 'test/cases'].flatMap(pagesIn);

/** A page without its code blocks, in which nothing is a link or a heading. */
const proseOf = (page: string) => fs.readFileSync(path.join(PROJECT, page), 'utf8').replace(/^ *```.*?^ *```$/gms, '');

/** The anchors that GitHub and VS Code make from a page's headings. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** A page's links to files of the project. */
function linksOf(page: string) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, target, anchor]) => ({
    page,
    file: target ? path.posix.join(path.posix.dirname(page), target) : page,
    anchor,
  }));
}

describe('the manual', () => {
  it('links only to files and headings that exist', () => {
    const dead = PAGES.flatMap(linksOf).filter(
      ({ file, anchor }) => !fs.existsSync(path.join(PROJECT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    assert.deepEqual(dead, []);
  });

  it("has every page in the README's table", () => {
    const rows = [...proseOf('README.md').matchAll(/^\| \[.+?\]\((.+?)\)/gm)].map(([, page]) => page);
    assert.deepEqual(rows.sort(), pagesIn('docs').sort());
  });
});
