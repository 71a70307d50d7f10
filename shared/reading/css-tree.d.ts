// The parser alone leaves out the library's megabyte of property tables, but has no types of its own.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
