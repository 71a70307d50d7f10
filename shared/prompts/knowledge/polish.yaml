id: knowledge/polish
parent: base/reading
triggers_when: { mentions: [zlecenie, załadun, rozładun, ładunek] }
text: |
  Polish: firanka and plandeka are tautliner, "po" each, mp places, awizacja an appointment, zleceniodawca the customer, zleceniobiorca the desk.
