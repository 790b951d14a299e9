//===- Graph.cpp - The permutes of a function, linked up ------------------===//

#include "Graph.h"

using namespace riffle;
using namespace riffle::permute;

Ref Graph::find(const Function &F, Value V) const {
  for (;;) {
    uint32_t Index = V.index() < LinkOfNode.size() ? LinkOfNode[V.index()] : 0;
    if (Index < Links.size() && Links[Index].Node == V)
      return Ref::link(Index);
    if (!isPlainCast(F, V))
      return Ref::value(V);
    V = F.operand(V, 0);
  }
}

Ref Graph::addNode(const Function &F, Value V, const Permute &P) {
  Ref In[2];
  for (unsigned I = 0; I != 2 && P.Sources[I]; ++I) {
    In[I] = find(F, P.Sources[I]);
    if (In[I].isLink())
      --(*this)[In[I]].OtherUses;
  }
  if (LinkOfNode.size() < F.Nodes.size())
    LinkOfNode.resize(F.Nodes.size());
  LinkOfNode[V.index()] = Links.size();
  uint32_t Uses = F[V].Uses;
  Links.push_back({P.Map,
                   {Ref(), In[0], In[1]},
                   V,
                   Uses,
                   Uses,
                   0,
                   0,
                   0,
                   0,
                   P.Step,
                   P.Cost,
                   P.Summary.Unit});
  return Ref::link(Links.size() - 1);
}

void Graph::addCast(const Function &F, Value V) {
  if (Ref R = find(F, V); R.isLink()) {
    (*this)[R].Uses += F[V].Uses - 1;
    (*this)[R].OtherUses += F[V].Uses - 1;
  }
}

Ref Graph::addStep(Value V, StepId S, Ref First, Ref Second) {
  Links.emplace_back().Node = V;
  Ref R = Ref::link(Links.size() - 1);
  change(R, S, First, Second);
  return R;
}

void Graph::change(Ref R, StepId S, Ref First, Ref Second) {
  Link &L = (*this)[R];
  L.Map = &StepMaps[S];
  L.Step = S;
  HasCopies |= S == CopyStep;
  L.Cost = familyOf(S).Cost;
  L.Unit = StepSummaries[S].Unit;
  retain(First);
  retain(Second);
  release(std::exchange(L.In[1], First));
  release(std::exchange(L.In[2], Second));
}

void Graph::skipCopies(Ref R) {
  if (!HasCopies)
    return;
  for (Ref &In : MutableArrayRef((*this)[R].In).drop_front())
    while (In.isLink() && (*this)[In].Step == CopyStep) {
      Ref Original = (*this)[In].In[1];
      retain(Original);
      release(std::exchange(In, Original));
    }
}

void Graph::retain(Ref R) {
  if (R.isLink())
    ++(*this)[R].Uses;
}

void Graph::release(Ref R) {
  for (;; R = Dying.pop_back_val()) {
    if (R.isLink() && (*this)[R].Uses && --(*this)[R].Uses == 0)
      Dying.append({(*this)[R].In[1], (*this)[R].In[2]});
    if (Dying.empty())
      return;
  }
}
