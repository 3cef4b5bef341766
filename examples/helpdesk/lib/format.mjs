export function ticketArtifact(ticket) {
  return {
    id: `helpdesk:ticket:${ticket.number}`,
    source: 'helpdesk',
    type: 'issue',
    title: `#${ticket.number} ${ticket.title}`,
    text: `${ticket.status}, with ${ticket.assignee ?? 'no one'}. ${ticket.body}`,
    url: ticket.url,
  };
}

export function articleArtifact(article) {
  return {
    id: `helpdesk:article:${article.slug}`,
    source: 'helpdesk',
    type: 'document',
    title: article.title,
    text: article.body,
    url: article.url,
  };
}

/** Murph keeps 4,000 characters of all tools' results together, so a tool returns less than a source. */
export function brief({ title, text, url }) {
  return { title, text: text.slice(0, 200), url };
}
