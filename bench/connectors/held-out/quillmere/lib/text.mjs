export function plain(html = '') {
  return html
    .replace(/<[^>]+>/g, ' ')
    .replace(/&nbsp;/g, ' ')
    .replace(/&amp;/g, '&')
    .replace(/\s+/g, ' ')
    .trim();
}

export const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
