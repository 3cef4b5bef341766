import sample from './sample.json' with { type: 'json' };

const wordsOf = (text) => text.toLowerCase().split(/\W+/);
const COMMON_WORDS = new Set(['the', 'and', 'for', 'are', 'was', 'has', 'any', 'how', 'why', 'what', 'with', 'that']);

/** The sample's entries that share most words with the query. */
export function searchSample(collection, query, limit) {
  const wanted = wordsOf(query).filter((word) => word.length > 2 && !COMMON_WORDS.has(word));
  return sample[collection]
    .map((entry) => {
      const words = wordsOf(`${entry.number ?? ''} ${entry.title} ${entry.body}`);
      return { entry, score: wanted.filter((start) => words.some((word) => word.startsWith(start))).length };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ entry }) => entry);
}
