<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en" source="a" inventory="team" partition="c2be1fe83017b4b3">
<text id="s0">
<sentence id="s0">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">ship</wf>
<wf lemma="" pos="">was</wf>
<instance id="t0" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s1">
<sentence id="s1">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">boat</wf>
<wf lemma="" pos="">was</wf>
<instance id="t1" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s2">
<sentence id="s2">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">ferry</wf>
<wf lemma="" pos="">was</wf>
<instance id="t2" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s3">
<sentence id="s3">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">barge</wf>
<wf lemma="" pos="">was</wf>
<instance id="t3" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s4">
<sentence id="s4">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">tanker</wf>
<wf lemma="" pos="">was</wf>
<instance id="t4" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s5">
<sentence id="s5">
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">raft</wf>
<wf lemma="" pos="">was</wf>
<instance id="t5" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">listing</instance>
<wf lemma="" pos="">in</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">storm</wf>
</sentence>
</text>
<text id="s6">
<sentence id="s6">
<wf lemma="" pos="">please</wf>
<instance id="t6" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">names</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
<text id="s7">
<sentence id="s7">
<wf lemma="" pos="">please</wf>
<instance id="t7" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">words</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
<text id="s8">
<sentence id="s8">
<wf lemma="" pos="">please</wf>
<instance id="t8" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">books</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
<text id="s9">
<sentence id="s9">
<wf lemma="" pos="">please</wf>
<instance id="t9" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">towns</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
<text id="s10">
<sentence id="s10">
<wf lemma="" pos="">please</wf>
<instance id="t10" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">songs</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
<text id="s11">
<sentence id="s11">
<wf lemma="" pos="">please</wf>
<instance id="t11" candidates="list.v.h.01 list.v.h.02" lemma="list" pos="VERB">list</instance>
<wf lemma="" pos="">all</wf>
<wf lemma="" pos="">the</wf>
<wf lemma="" pos="">birds</wf>
<wf lemma="" pos="">you</wf>
<wf lemma="" pos="">know</wf>
</sentence>
</text>
</corpus>
