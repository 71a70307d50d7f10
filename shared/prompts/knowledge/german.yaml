id: knowledge/german
parent: base/reading
triggers_when: { mentions: [auftrag, beladung, entladung, ladestelle, abholung] }
text: |
  German: "to" is tonnes, "à" and "je" each, Stellplätze places, Plane tautliner, Koffer box, Warenannahme opening hours, "Montag morgen" Monday morning, Auftragnehmer the desk.
