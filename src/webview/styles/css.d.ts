/** Lets a module name a style sheet for the bundler. */
declare module '*.css';
