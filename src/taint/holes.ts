import { type Insertion, isArgument, isNullish, type Provenance, type Snapshot } from '../evaluate';

/** Stands for an unknown part of the text around a hole. */
export const UNSEEN = 'unseen';
const MAX_HOLES = 64;

/** A stretch of a text that comes from a handler's argument, with the text on either side. */
export interface Hole {
  readonly provenance: Provenance;
  readonly before: string;
  readonly after: string;
  /** Innermost first. */
  readonly insertions: readonly Insertion[];
}

/** One text that the value may be. */
export function sketchOf(value: string | Snapshot): string {
  if (typeof value === 'string') return value;
  if (value.kind === 'known') return String(value.value);
  if (value.kind === 'text') return value.parts.map(sketchOf).join('');
  if (value.kind !== 'choice') return UNSEEN;
  const sketches = value.options.filter((option) => !isNullish(option)).map(sketchOf);
  return sketches.find((sketch) => sketch !== '' && sketch !== UNSEEN) ?? sketches.find(Boolean) ?? '';
}

export function holesIn(value: Snapshot | undefined): Hole[] {
  switch (value?.kind) {
    case 'unknown': {
      const { provenance, type = 'string' } = value;
      const isText = provenance && type === 'string' && isArgument(provenance.source);
      return isText ? [{ provenance, before: '', after: '', insertions: [] }] : [];
    }
    case 'choice':
      return value.options.flatMap(holesIn).slice(0, MAX_HOLES);
    case 'json':
      return holesIn(value.value).map(quotedAsJson);
    case 'text': {
      if (!value.insertions) return [];
      const sketches = value.parts.map(sketchOf);
      const holes = value.parts.flatMap((part, index) =>
        (typeof part === 'string' || !value.insertions![index] ? [] : holesIn(part)).map((hole) => ({
          provenance: hole.provenance,
          before: sketches.slice(0, index).join('') + hole.before,
          after: hole.after + sketches.slice(index + 1).join(''),
          insertions: [...hole.insertions, ...(value.insertions![index] ?? [])],
        })),
      );
      return holes.slice(0, MAX_HOLES);
    }
    default:
      return [];
  }
}

function quotedAsJson({ provenance, before, after, insertions }: Hole): Hole {
  const quoting = [
    { name: 'within', args: [before, after] },
    { name: 'JSON.stringify', args: [] },
  ];
  const treatments = [...provenance.treatments, ...quoting];
  return { provenance: { ...provenance, treatments }, before: '', after: '', insertions };
}
