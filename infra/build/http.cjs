// An `import` of node:http reads all its exports, which on Node 24 loads the whole of `fetch`.
module.exports = process.getBuiltinModule('node:http');
