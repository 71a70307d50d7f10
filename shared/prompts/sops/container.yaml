id: sops/container
parent: sops/road
triggers_when:
  mentions: [container, conteneur, contenedor, kontener, konteyner, 20GP, 20DV, 40HC, 40HQ, 40RH, 1x20, 1x40, 2x40]
applies_to: container
must_collect: [container]
text: |
  Never mend a container number. A bill of lading can look like one: list it in `unused`.
ask:
  container:
    en: What are the container's type and its exact number or booking reference?
    de: Wie lauten Containertyp und die genaue Container- oder Buchungsnummer?
    fr: Quels sont le type du conteneur et son numéro exact ou le numéro de booking ?
    es: ¿Cuál es el tipo de contenedor y su número exacto o el de booking?
    it: Quali sono il tipo di container e il suo numero esatto o quello di booking?
    nl: Wat zijn het containertype en het exacte container- of boekingsnummer?
    pl: Jaki jest typ kontenera oraz jego dokładny numer lub numer bookingu?
    pt: Qual é o tipo de contentor e o seu número exato ou o de booking?
    tr: Konteynerin tipi ve tam numarası ya da booking numarası nedir?
    cs: Jaký je typ kontejneru a jeho přesné číslo nebo číslo bookingu?
