// Preloaded into a measured process, to tell its peak memory in kilobytes.
process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`));
