id: knowledge/us-trade
parent: base/reading
triggers_when: { mentions: [lbs, FCFS, linehaul, line haul, rate con] }
text: |
  US trade: dates are month first; PU# and appointment numbers are stop references; "Ontario, CA" is in California.
