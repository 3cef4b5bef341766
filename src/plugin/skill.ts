import { basename } from '../files/paths';
import type { SourceFile } from '../files/source-file';
import { headerEnd, headerValue, listItems } from '../murph/skill-header';
import { oncePer } from '../text/memoized';
import type { ListedPath, Skill, SkillLine } from './model';

/** A closing fence as the author may have meant it: with CRLF, trailing spaces, or no line break after it. */
export const LENIENT_FENCE = /\r?\n[ \t]*---+[ \t]*(?:\r?\n|$)/;

export function readSkill(listed: ListedPath, file: SourceFile): Skill {
  const { header, lines, loads } = readHeader(file);
  const written = lines.findLast((line) => line.key === 'name');
  const value = written && headerValue(written.raw);
  return {
    listed,
    file,
    loads,
    header,
    lines,
    name: value === undefined || Array.isArray(value) ? basename(file.path, '.md') : String(value),
  };
}

export const readHeader = oncePer((file: SourceFile): Pick<Skill, 'header' | 'lines' | 'loads'> => {
  const exactEnd = headerEnd(file.raw);
  const end = exactEnd === undefined ? LENIENT_FENCE.exec(file.text)?.index : exactEnd - Number(file.hasBom);
  if (end === undefined) return { loads: false, lines: [] };
  const lines = [...file.text.slice(0, end).matchAll(/^([^:\n]*):(.*)$/gm)].flatMap(
    ({ 1: before, 2: after, index }): SkillLine[] => {
      const [key, raw] = [before!.trim(), after!.trim()];
      const keyStart = index + before!.indexOf(key);
      const valueStart = index + before!.length + 1 + (raw ? after!.indexOf(raw) : after!.length);
      const items = listItems(raw).map(({ text, offset }) => ({
        text,
        at: file.span(valueStart + offset, valueStart + offset + text.length),
      }));
      return key
        ? [
            {
              key,
              raw,
              items,
              keyAt: file.span(keyStart, keyStart + key.length),
              valueAt: file.span(valueStart, valueStart + raw.length),
            },
          ]
        : [];
    },
  );
  return { loads: exactEnd !== undefined, header: file.span(0, end), lines };
});

export function skillLine({ lines }: Pick<Skill, 'lines'>, key: string): SkillLine | undefined {
  return lines.findLast((line) => line.key === key);
}

export function skillList(skill: Pick<Skill, 'lines'>, key: string): string[] {
  return skillLine(skill, key)?.items.map((item) => item.text) ?? [];
}
