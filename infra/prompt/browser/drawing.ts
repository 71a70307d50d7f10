import type Cytoscape from 'cytoscape';
import type { Finding } from '../finding.ts';
import type { Edge } from '../graph.ts';
import type { ViewNode } from '../view.ts';
import type { Focus, Scene } from './scene.ts';

// The page loads it, with its dagre layout, before this script.
declare const cytoscape: typeof Cytoscape;

const MAX_LABEL = 24;

export const COLOURS: Record<ViewNode['kind'] | Edge['type'], string> = {
  base: '#b9d3fa',
  stages: '#d9c8f5',
  sops: '#b5e6c8',
  knowledge: '#fbe3a6',
  trigger: '#eef0f3',
  requirement: '#f9d5c4',
  missing: '#ffb3ad',
  EXTENDS: '#41506a',
  OVERRIDES: '#c77700',
  TRIGGERS_WHEN: '#a3acb9',
  REQUIRES: '#1f8a50',
  CONFLICTS_WITH: '#d1332a',
};

const STYLE: Cytoscape.StylesheetJson = [
  {
    selector: 'node',
    style: {
      label: 'data(label)',
      shape: 'round-rectangle',
      width: 'data(width)',
      height: 28,
      'background-color': 'data(colour)',
      'font-size': 14,
      'min-zoomed-font-size': 5,
      'text-valign': 'center',
    },
  },
  {
    selector: 'edge',
    style: {
      width: 1.5,
      'curve-style': 'straight',
      'line-color': 'data(colour)',
      'target-arrow-color': 'data(colour)',
      'target-arrow-shape': 'triangle',
      'source-arrow-color': 'data(colour)',
      'source-endpoint': '50% 0',
      'target-endpoint': '-50% 0',
    },
  },
  { selector: '.upward', style: { 'source-arrow-shape': 'triangle', 'target-arrow-shape': 'none' } },
  { selector: 'edge[type="OVERRIDES"]', style: { 'curve-style': 'unbundled-bezier', 'line-style': 'dashed' } },
  { selector: '.dim', style: { opacity: 0.4 } },
  { selector: 'node.lit', style: { 'border-width': 2, 'border-color': '#1b2330', 'font-weight': 'bold' } },
  { selector: '.warning', style: { 'border-width': 3, 'border-color': '#c77700', 'border-style': 'dashed' } },
  { selector: 'node.error', style: { 'border-width': 4, 'border-color': '#d1332a', 'border-style': 'solid' } },
  { selector: 'node.picked', style: { 'underlay-color': '#1558b8', 'underlay-opacity': 0.4, 'underlay-padding': 6 } },
];

const LAYOUT = { name: 'dagre', rankDir: 'LR', nodeSep: 20, rankSep: 36, padding: 12 };

function elementsOf({ nodes, edges }: Scene, findings: Finding[]): Cytoscape.ElementDefinition[] {
  const node = ({ id, kind }: ViewNode) => {
    const classes = findings.filter((finding) => finding.id === id).map(({ severity }) => severity);
    const name = kind === 'trigger' && id.length > MAX_LABEL ? `${id.slice(0, MAX_LABEL - 1)}…` : id;
    const label = classes.length > 0 ? `⚠ ${name}` : name;
    return { data: { id, label, width: label.length * 7.4 + 16, colour: COLOURS[kind] }, classes };
  };
  // Laid out from parent to child, the graph is nearly a tree. The arrow still points at the parent.
  const edge = ({ type, from, to }: Edge) => {
    const isUpward = type === 'EXTENDS' || type === 'OVERRIDES';
    const [source, target] = isUpward ? [to, from] : [from, to];
    return { data: { source, target, from, type, colour: COLOURS[type] }, classes: isUpward ? ['upward'] : [] };
  };
  return [...nodes.map(node), ...edges.map(edge)];
}

/** Gives the function that draws a scene. While the same nodes and edges are shown, they stay where they are. */
export function painter(container: HTMLElement, findings: Finding[], onPick: (id: string) => void) {
  const cy = cytoscape({ container, style: STYLE, maxZoom: 1.6 });
  cy.on('tap', 'node', ({ target }) => onPick(target.id()));
  let drawn = '';
  return (scene: Scene, { lit, picked }: Focus): void => {
    const elements = elementsOf(scene, findings);
    if (drawn !== JSON.stringify(elements)) {
      drawn = JSON.stringify(elements);
      cy.elements().remove();
      cy.add(elements);
      cy.resize().layout(LAYOUT).run();
    }
    const nodes = cy.nodes().filter((node) => lit.has(node.id()));
    const links = cy.edges().filter((edge) => lit.has(edge.data('from')));
    const labels = links.filter('[type="TRIGGERS_WHEN"], [type="REQUIRES"]').targets();
    cy.elements()
      .removeClass('lit picked')
      .toggleClass('dim', lit.size > 0);
    nodes.addClass('lit').union(links).union(labels).removeClass('dim');
    cy.getElementById(picked?.id ?? '').addClass('picked');
  };
}
