const FLAG_FIELDS = `
  fragment FlagFields on Flag {
    key
    summary
    permalink
    environments { name enabled rolloutPercent }
  }`;

export const FLAGS = `
  query Flags($text: String!, $first: Int!) {
    flags(matching: $text, first: $first) { edges { node { ...FlagFields } } }
  }
  ${FLAG_FIELDS}`;

export const FLAGS_BY_KEY = `
  query FlagsByKey($keys: [String!]!) {
    flags(keys: $keys, first: 5) { edges { node { ...FlagFields } } }
  }
  ${FLAG_FIELDS}`;

export const SEGMENTS = `
  query Segments($text: String!, $first: Int!) {
    segments(matching: $text, first: $first) { edges { node { name memberCount } } }
  }`;

export const HISTORY = `
  query History($text: String!, $first: Int!, $since: DateTime!) {
    auditLog(matching: $text, first: $first, since: $since) { edges { node { at actor { name } summary } } }
  }`;
