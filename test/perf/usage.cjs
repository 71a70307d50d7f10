const { existsSync, readFileSync, writeSync } = require('node:fs');

/** What this process has used so far. On Linux `maxRSS` starts from the parent's, so the kernel's own mark is read. */
function usage() {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  const { user, system } = process.cpuUsage();
  return {
    cpu: (user + system) / 1000,
    mb: (/VmHWM:\s+(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024,
  };
}

// A command has this file preloaded, and no channel to its parent.
if (!process.send) process.on('exit', () => writeSync(2, `\n${JSON.stringify(usage())}\n`));
module.exports = usage;
