BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE bulk_undos (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	person_id INTEGER, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id), 
	FOREIGN KEY(person_id) REFERENCES users (id)
);
CREATE TABLE corpora (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	name TEXT NOT NULL, 
	tokenizer TEXT NOT NULL, 
	min_length INTEGER NOT NULL, 
	min_count INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	UNIQUE (name)
);
INSERT INTO "corpora" VALUES(1,1.79908472140198016173e+09,'c','standard',3,2,31,2);
INSERT INTO "corpora" VALUES(2,1.79908475672966408727e+09,'chats','standard',8,2,12,1);
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	user_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	expires_at FLOAT, 
	FOREIGN KEY(user_id) REFERENCES users (id), 
	UNIQUE (digest)
);
CREATE TABLE decision_events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	decision_id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	bulk_undo_id INTEGER, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id), 
	FOREIGN KEY(decision_id) REFERENCES decisions (id) ON DELETE CASCADE, 
	FOREIGN KEY(bulk_undo_id) REFERENCES bulk_undos (id)
);
INSERT INTO "decision_events" VALUES(1,1.79908472733462142939e+09,1,NULL,1,'active',NULL);
INSERT INTO "decision_events" VALUES(2,1.79908472884487295154e+09,1,NULL,2,'active',NULL);
INSERT INTO "decision_events" VALUES(3,1.79908473012658262253e+09,1,NULL,3,'active',NULL);
INSERT INTO "decision_events" VALUES(4,1.7990847327815320492e+09,1,NULL,4,'active',NULL);
INSERT INTO "decision_events" VALUES(5,1.79908473407008361816e+09,1,NULL,5,'active',NULL);
INSERT INTO "decision_events" VALUES(6,1.79908473517602586749e+09,1,NULL,5,'undone',NULL);
INSERT INTO "decision_events" VALUES(7,1.79908473808383226398e+09,1,NULL,6,'active',NULL);
INSERT INTO "decision_events" VALUES(8,1.79908474127057790761e+09,1,NULL,7,'active',NULL);
INSERT INTO "decision_events" VALUES(9,1.79908474268922185896e+09,1,NULL,8,'active',NULL);
INSERT INTO "decision_events" VALUES(10,1.79908474423262429234e+09,1,NULL,9,'active',NULL);
INSERT INTO "decision_events" VALUES(11,1.79908475807034516332e+09,2,NULL,10,'active',NULL);
INSERT INTO "decision_events" VALUES(12,1.79908475912336254113e+09,2,NULL,11,'active',NULL);
INSERT INTO "decision_events" VALUES(13,1.79908476009145593642e+09,2,NULL,12,'active',NULL);
CREATE TABLE decisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	action TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	item_id INTEGER NOT NULL, 
	length INTEGER NOT NULL, 
	"key" TEXT, 
	batch INTEGER, 
	extent TEXT NOT NULL, 
	double BOOLEAN NOT NULL, 
	about INTEGER, 
	document INTEGER, 
	labels JSON, 
	asked TEXT, 
	keeper INTEGER, 
	members JSON NOT NULL, 
	keeper_mode TEXT DEFAULT 'fixed' NOT NULL, 
	settles INTEGER, 
	words TEXT NOT NULL, 
	text TEXT NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "decisions" VALUES(1,1.79908472733332610131e+09,1,NULL,'noise','passage',8739488181676038,4,NULL,NULL,'line',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'sent
from
my
phone','Sent from my phone');
INSERT INTO "decisions" VALUES(2,1.79908472883536744114e+09,1,NULL,'spare','document',-1,0,NULL,NULL,'passage',0,1,NULL,NULL,NULL,NULL,'[3]','fixed',NULL,'','n3, from decision 1');
INSERT INTO "decisions" VALUES(3,1.79908473012535643576e+09,1,NULL,'remove','passage',4492096137870207,2,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'cheap
pills','cheap pills');
INSERT INTO "decisions" VALUES(4,1.79908473278038430216e+09,1,NULL,'keep-one','copies',5061575980532910,4,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,24,'[24,25]','chosen',NULL,'','the same short text');
INSERT INTO "decisions" VALUES(5,1.79908473406867361072e+09,1,NULL,'noise','passage',6075154085731924,2,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'see
you','See you');
INSERT INTO "decisions" VALUES(6,1.79908473808295726772e+09,1,NULL,'noise','region',7473283699763834,56,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'aside.trending outside article div.entry on pages with article.post aside.trending footer.owl-foot nav#owl-menu body div.also div.entry div.said h1 h2 li p section#talk span.byline ul (first):home_world (last):daily_owl_limited','The text of aside.trending, outside the article');
INSERT INTO "decisions" VALUES(7,1.79908474126906752586e+09,1,NULL,'noise','pattern',7882523009350651,3,NULL,NULL,'line',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'line-start: > earlier','Lines that start with “> earlier”');
INSERT INTO "decisions" VALUES(8,1.79908474268378019336e+09,1,NULL,'noise','expression',798827575175749,4,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'regex: Ref AB-\d+','Text that matches “Ref AB-\d+”');
INSERT INTO "decisions" VALUES(9,1.79908474422331094745e+09,1,NULL,'label','document',-1,0,NULL,NULL,'passage',0,NULL,2,'["1"]','free',NULL,'[]','fixed',NULL,'','> earlier ccc
Note2 is good é2.
Sent from my phone at gate2
See you
Ref AB-27');
INSERT INTO "decisions" VALUES(10,1799084758.06905,2,NULL,'remove','copies',7561478216141631,0,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[0]','fixed',NULL,'','Training documents that hold a test document');
INSERT INTO "decisions" VALUES(11,1.79908475912210202209e+09,2,NULL,'noise','passage',4578499913188915,3,NULL,NULL,'passage',0,NULL,NULL,NULL,NULL,NULL,'[]','fixed',NULL,'and
very
polite','and very polite');
INSERT INTO "decisions" VALUES(12,1.79908476009038805964e+09,2,NULL,'rename','labels',-1,0,NULL,NULL,'passage',0,NULL,NULL,'{"inbox":"ham","sent":"ham"}',NULL,NULL,'[]','fixed',NULL,'','inbox, sent → ham');
CREATE TABLE documents (
	corpus_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	label TEXT NOT NULL, 
	fold TEXT, 
	other_columns JSON NOT NULL, 
	text TEXT NOT NULL, 
	source TEXT, 
	fields TEXT, 
	template TEXT, 
	PRIMARY KEY (corpus_id, position), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,0,'n0','0',NULL,'{"stars":0}','> earlier aaa
Note0 is good é0.
Sent from my phone at gate0
See you
Ref AB-07',NULL,NULL,'{"id":"n0","text":"\u0000","label":0,"stars":0}');
INSERT INTO "documents" VALUES(1,1,'n1','1',NULL,'{"stars":1}','> earlier bbb
Note1 is bad é1.
Sent from my phone at gate1
See you
Ref AB-17',NULL,NULL,'{"id":"n1","text":"\u0000","label":1,"stars":1}');
INSERT INTO "documents" VALUES(1,2,'n2','0',NULL,'{"stars":2}','> earlier ccc
Note2 is good é2.
Sent from my phone at gate2
See you
Ref AB-27',NULL,NULL,'{"id":"n2","text":"\u0000","label":0,"stars":2}');
INSERT INTO "documents" VALUES(1,3,'n3','1',NULL,'{"stars":3}','> earlier ddd
Note3 is bad é3.
Sent from my phone at gate3
See you
Ref AB-37',NULL,NULL,'{"id":"n3","text":"\u0000","label":1,"stars":3}');
INSERT INTO "documents" VALUES(1,4,'n4','0',NULL,'{"stars":4}','> earlier eee
Note4 is good é4.
Sent from my phone at gate4
See you
Ref AB-47',NULL,NULL,'{"id":"n4","text":"\u0000","label":0,"stars":4}');
INSERT INTO "documents" VALUES(1,5,'n5','1',NULL,'{"stars":5}','> earlier fff
Note5 is bad é5.
Sent from my phone at gate5
See you
Ref AB-57',NULL,NULL,'{"id":"n5","text":"\u0000","label":1,"stars":5}');
INSERT INTO "documents" VALUES(1,6,'n6','0',NULL,'{"stars":6}','> earlier ggg
Note6 is good é6.
Sent from my phone at gate6
See you',NULL,NULL,'{"id":"n6","text":"\u0000","label":0,"stars":6}');
INSERT INTO "documents" VALUES(1,7,'n7','1',NULL,'{"stars":7}','> earlier hhh
Note7 is bad é7.
Sent from my phone at gate7
See you',NULL,NULL,'{"id":"n7","text":"\u0000","label":1,"stars":7}');
INSERT INTO "documents" VALUES(1,8,'n8','0',NULL,'{"stars":8}','> earlier iii
Note8 is good é8.
Sent from my phone at gate8
See you',NULL,NULL,'{"id":"n8","text":"\u0000","label":0,"stars":8}');
INSERT INTO "documents" VALUES(1,9,'n9','1',NULL,'{"stars":9}','> earlier jjj
Note9 is bad é9.
Sent from my phone at gate9
See you',NULL,NULL,'{"id":"n9","text":"\u0000","label":1,"stars":9}');
INSERT INTO "documents" VALUES(1,10,'n10','0',NULL,'{"stars":10}','> earlier kkk
Note10 is good é10.
Sent from my phone at gate10
See you',NULL,NULL,'{"id":"n10","text":"\u0000","label":0,"stars":10}');
INSERT INTO "documents" VALUES(1,11,'n11','1',NULL,'{"stars":11}','> earlier lll
Note11 is bad é11.
Sent from my phone at gate11
See you',NULL,NULL,'{"id":"n11","text":"\u0000","label":1,"stars":11}');
INSERT INTO "documents" VALUES(1,12,'n12','0',NULL,'{"stars":12}','Note12 is good é12.
Sent from my phone at gate12
See you',NULL,NULL,'{"id":"n12","text":"\u0000","label":0,"stars":12}');
INSERT INTO "documents" VALUES(1,13,'n13','1',NULL,'{"stars":13}','Note13 is bad é13.
Sent from my phone at gate13
See you',NULL,NULL,'{"id":"n13","text":"\u0000","label":1,"stars":13}');
INSERT INTO "documents" VALUES(1,14,'n14','0',NULL,'{"stars":14}','Note14 is good é14.
Sent from my phone at gate14
See you',NULL,NULL,'{"id":"n14","text":"\u0000","label":0,"stars":14}');
INSERT INTO "documents" VALUES(1,15,'n15','1',NULL,'{"stars":15}','Note15 is bad é15.
Sent from my phone at gate15
See you',NULL,NULL,'{"id":"n15","text":"\u0000","label":1,"stars":15}');
INSERT INTO "documents" VALUES(1,16,'n16','0',NULL,'{"stars":16}','Note16 is good é16.
Sent from my phone at gate16
See you',NULL,NULL,'{"id":"n16","text":"\u0000","label":0,"stars":16}');
INSERT INTO "documents" VALUES(1,17,'n17','1',NULL,'{"stars":17}','Note17 is bad é17.
Sent from my phone at gate17
See you',NULL,NULL,'{"id":"n17","text":"\u0000","label":1,"stars":17}');
INSERT INTO "documents" VALUES(1,18,'n18','0',NULL,'{"stars":18}','Note18 is good é18.
Sent from my phone at gate18
See you',NULL,NULL,'{"id":"n18","text":"\u0000","label":0,"stars":18}');
INSERT INTO "documents" VALUES(1,19,'n19','1',NULL,'{"stars":19}','Note19 is bad é19.
Sent from my phone at gate19
See you',NULL,NULL,'{"id":"n19","text":"\u0000","label":1,"stars":19}');
INSERT INTO "documents" VALUES(1,20,'n20','0',NULL,'{"stars":20}','Note20 is good é20.
Sent from my phone at gate20
See you',NULL,NULL,'{"id":"n20","text":"\u0000","label":0,"stars":20}');
INSERT INTO "documents" VALUES(1,21,'n21','1',NULL,'{"stars":21}','Note21 is bad é21.
Sent from my phone at gate21
See you',NULL,NULL,'{"id":"n21","text":"\u0000","label":1,"stars":21}');
INSERT INTO "documents" VALUES(1,22,'n22','0',NULL,'{"stars":22}','Note22 is good é22.
Sent from my phone at gate22
See you',NULL,NULL,'{"id":"n22","text":"\u0000","label":0,"stars":22}');
INSERT INTO "documents" VALUES(1,23,'n23','1',NULL,'{"stars":23}','Note23 is bad é23.
Sent from my phone at gate23
See you',NULL,NULL,'{"id":"n23","text":"\u0000","label":1,"stars":23}');
INSERT INTO "documents" VALUES(1,24,'a','0',NULL,'{"stars":24}','the same short text',NULL,NULL,'{"id":"a","text":"\u0000","label":0,"stars":24}');
INSERT INTO "documents" VALUES(1,25,'b','0',NULL,'{"stars":25}','the same short text',NULL,NULL,'{"id":"b","text":"\u0000","label":0,"stars":25}');
INSERT INTO "documents" VALUES(1,26,'spam','null',NULL,'{"stars":26}','buy cheap pills now',NULL,NULL,'{"id":"spam","text":"\u0000","label":null,"stars":26}');
INSERT INTO "documents" VALUES(1,27,'p0.html','null',NULL,'{}','Home World

realkjfdg realfkdgh reallgdji realdlmkl realejlig

By nameilekj namejglgf

realbfhlm realgldkh realajfki realaglde reallchdm realkfbeg realmbhjh realkhmhh realfhfhd realcchig realbjlmk reallmhfj realdkllh realmhfim reallkbhg realikdjb realckekb realbjahl realgiaih realhfema realamcbc realkmafb realdciec realgabmc realejklc realimaik realedhfc realgfhge realekdha realjeadd.

realmedem realiijff realiaced realielhf realfjfia realfdcgg realhjlge realgklkc realmibjm realfiecj realakgbb realildmb reallfbdf realklbgi realeldaa realihmml realajjij realliegc realhabek realjeiac realmdfhd realgdacg realafefb reallgkme realgjfdj reallliem realiabja realafgfg realhifem realdkfea.

linkifbhd linkkjama linkbdbde linkjfdgf linkelhmk linkhdifj.
linkfgaja linkihkdi linkcgemm linkchemm linkhjiel linklejak.

realljlfi realbfcam realcbceh realbmmbf realilgle realggich realcemlk realabdkk realhjkab reallacaa realkecbi realmglgh realikjmj reallcghk realgkfhl realkiacg realdalmd realfkaib realdkaaf realgljib realmfhfa realgbaii realbheek realglhgi realebiik realblkll realikgkc realkfjfk realaamgl realmihcb.

realhmeie realkhmab realabmmg

realklkjf realdbfhl realmfbkj realafial realmjbae realaeamk realalcci realmbaea realhlcbe realmbmeg realdmmic realmbhcl realmkedj realdfaba realbafhj realbfibf realemaff realjecdg realmkdhi realkffjf realdfmbg realigcaj realiadji realhcjgi realjdjdm realbladg realhfbdd realjlhak realdegdl realcfdgh.

realigfif realkkdei realcjehb realiegfg realjeiad realjaiag reallagal realijiaa realimljj realcjdbf realecflf realfjgbl realfkfkf realccmha realfdbca realichhj realgdlef realigmmm realmhgjc realdacai realbkimf reallfebl realkefea realaecgc realcijel realdejam realafjak realmfbbb realjflfb realfjkac.

realgblme realfhdhc realdfhgd realdbkbj realddjij realglbib realjeiji realckdgi realdidck realhehab realfmgaj realkkhjc realjkjeh realilbkg realefaci realigmge realldhjk realkeaaj realmefji realdideh realjbaia realaciaa realmflcf realecemj realefdgj realigalf realfablg realjbekk realdakck realicbmh.

saidmkkjc saidhfmcc saidicbgk saidhjddf saidmjmgh saidmckkk saidjcimh saidemhfh saidkcagm saidiiigj saiddldmm saidbfjfg saidkjmcm saidmimdl saidkhbaa saiddjfki saidflagk saidbjeag saidgahea saidcbham saidkmelm saidjdihf saiddabbg saidijaka saidhjime saidhbhkc saiddjddm saidmclha saidhiajk saidaifdf saidceigh saidhkekb saidfefkg saidmlbea saidjalcf saidaefaj saidjekba saideljih saidkfakc saidfebec.

linkkmagk linkbebmc linkgkmae linkmjckc linkimmea linkmifci.
linkemecf linkehfkc linkhijcb linkaeaam linkhbbkk linkfhijl.
linkecfbh linkeblde linkldgla linkddghh linkkldhl linkfiglb.
linkfjjmf linkbfgcg linkclljb linkebegg linkaldje linkeahaf.
linkecbbe linkahgij linkbfjbb linkcabgl linkidkik linklkkdc.
linkimgbe linkjhdle linkfgdff linkbmbhi linkmlbkj linkhhgdj.
linkcbabe linkjeiej linkikcch linklkgla linkicmfi linkfidhl.
linkcfaek linkifdla linkidghf linkdcedh linklfmgh linkfbgkd.

Daily Owl Limited','<title>realkjfdg realfkdgh reallgdji realdlmkl realejlig | Daily Owl</title><body class="page-0">
        <nav id="owl-menu"><a href="/">Home</a> <a href="/w">World</a></nav>
        <article id="post-0" class="post topic-c"><h1>realkjfdg realfkdgh reallgdji realdlmkl realejlig</h1>
        <span class="byline">By nameilekj namejglgf</span><div class="entry"><p>realbfhlm realgldkh realajfki realaglde reallchdm realkfbeg realmbhjh realkhmhh realfhfhd realcchig realbjlmk reallmhfj realdkllh realmhfim reallkbhg realikdjb realckekb realbjahl realgiaih realhfema realamcbc realkmafb realdciec realgabmc realejklc realimaik realedhfc realgfhge realekdha realjeadd.</p><p>realmedem realiijff realiaced realielhf realfjfia realfdcgg realhjlge realgklkc realmibjm realfiecj realakgbb realildmb reallfbdf realklbgi realeldaa realihmml realajjij realliegc realhabek realjeiac realmdfhd realgdacg realafefb reallgkme realgjfdj reallliem realiabja realafgfg realhifem realdkfea.</p><div class="also"><ul><li><a href="/x">linkifbhd linkkjama linkbdbde linkjfdgf linkelhmk linkhdifj.</a></li><li><a href="/x">linkfgaja linkihkdi linkcgemm linkchemm linkhjiel linklejak.</a></li></ul></div><p>realljlfi realbfcam realcbceh realbmmbf realilgle realggich realcemlk realabdkk realhjkab reallacaa realkecbi realmglgh realikjmj reallcghk realgkfhl realkiacg realdalmd realfkaib realdkaaf realgljib realmfhfa realgbaii realbheek realglhgi realebiik realblkll realikgkc realkfjfk realaamgl realmihcb.</p><h2>realhmeie realkhmab realabmmg</h2><p>realklkjf realdbfhl realmfbkj realafial realmjbae realaeamk realalcci realmbaea realhlcbe realmbmeg realdmmic realmbhcl realmkedj realdfaba realbafhj realbfibf realemaff realjecdg realmkdhi realkffjf realdfmbg realigcaj realiadji realhcjgi realjdjdm realbladg realhfbdd realjlhak realdegdl realcfdgh.</p><p>realigfif realkkdei realcjehb realiegfg realjeiad realjaiag reallagal realijiaa realimljj realcjdbf realecflf realfjgbl realfkfkf realccmha realfdbca realichhj realgdlef realigmmm realmhgjc realdacai realbkimf reallfebl realkefea realaecgc realcijel realdejam realafjak realmfbbb realjflfb realfjkac.</p><p>realgblme realfhdhc realdfhgd realdbkbj realddjij realglbib realjeiji realckdgi realdidck realhehab realfmgaj realkkhjc realjkjeh realilbkg realefaci realigmge realldhjk realkeaaj realmefji realdideh realjbaia realaciaa realmflcf realecemj realefdgj realigalf realfablg realjbekk realdakck realicbmh.</p></div></article>
        <section id="talk"><div class="said" id="c00"><p>saidmkkjc saidhfmcc saidicbgk saidhjddf saidmjmgh saidmckkk saidjcimh saidemhfh saidkcagm saidiiigj saiddldmm saidbfjfg saidkjmcm saidmimdl saidkhbaa saiddjfki saidflagk saidbjeag saidgahea saidcbham saidkmelm saidjdihf saiddabbg saidijaka saidhjime saidhbhkc saiddjddm saidmclha saidhiajk saidaifdf saidceigh saidhkekb saidfefkg saidmlbea saidjalcf saidaefaj saidjekba saideljih saidkfakc saidfebec.</p></div></section><aside class="trending"><ul><li><a href="/x">linkkmagk linkbebmc linkgkmae linkmjckc linkimmea linkmifci.</a></li><li><a href="/x">linkemecf linkehfkc linkhijcb linkaeaam linkhbbkk linkfhijl.</a></li><li><a href="/x">linkecfbh linkeblde linkldgla linkddghh linkkldhl linkfiglb.</a></li><li><a href="/x">linkfjjmf linkbfgcg linkclljb linkebegg linkaldje linkeahaf.</a></li><li><a href="/x">linkecbbe linkahgij linkbfjbb linkcabgl linkidkik linklkkdc.</a></li><li><a href="/x">linkimgbe linkjhdle linkfgdff linkbmbhi linkmlbkj linkhhgdj.</a></li><li><a href="/x">linkcbabe linkjeiej linkikcch linklkgla linkicmfi linkfidhl.</a></li><li><a href="/x">linkcfaek linkifdla linkidghf linkdcedh linklfmgh linkfbgkd.</a></li></ul></aside>
        <footer class="owl-foot">Daily Owl Limited</footer>',NULL,NULL);
INSERT INTO "documents" VALUES(1,28,'p1.html','null',NULL,'{}','Home World

realbljdg realfikba realkfjaf realjcmla realahmec

By nameimfcd namemedij

realfacfg realddcfd realakhic realmlbej realjmfki realdhllg realhadkf realchjie realfgkgf realgaajm realhfcgm realkhldg realmhfdh realmakkl realjkghf realalhcg realgeehi realhfacc realhlkkk realdkiba realajdbi realeacgc realdjfeg realaffcb reallgchk realaabjc realjihcm realkgcif realheiad realmldle.

realmjfda reallakmh realclmjg realeecif realcbidg realellac realemkec realikmel realigmdj realbclcj realhkeed reallhmlb realhbaal realkkehk realehcbd reallhmfd realkkaib realbladm realfbcdj realbleml realddgbi realaamdh realfealm realmbcim realhiidh realddbdm realfiimf realdeell realdehhh realdadah.

linkfkgjg linkmjbbm linkcadgm linkfjkbh linkmhgem linkmbhfi.
linkbddgk linklkibf linkidglb linklbflc linkgflmd linkglhcj.

realaaidk realglcgk realbmckm realkebgl realdlbla realelklk realjicfc realjidam realkhhlf realfedai realfhaeb realbdkff realhdagg realifijd realggcfh reallldia realaglcj reallejle realjjhll realmhcdc realhjaij realegcja realmkidl realmbkki realjfmme realkfceb reallmbhf realbddja realcfaih realkcdhd.

realegami realmmdhf realjkcdj

realhdikk realmhglj realhedbk realbjhmj realmbghe realgegaf realfdfki realgieca realdhlkg realmgkfj realmdcig realeafff reallhjlj realgjiii realfiimk realljkhe realdjlhb realkggag realjfeia realgmifi realhccld realakgeg realjcijk realdhdhc realklecm realjkali realefjkc realicmfl realjhdgb realbjejd.

realjjdbf realgbcah reallcajk realmhekb realjbfge realcdkgh realcjehl realmakle realehlfl realjblab realiaebg realklaak realadbba realijiki realfimid realamheh realhgaef realclfij realjjjdm realbllla realbkgem realagfbf realjlagb realkbaej realebkkl realdfdhe realekmhb realifmjk realjglkd realcegbe.

realhakie realdeejg realgblee realamglm realmkmlk realbghmk realjjemi realfgmgc realbihlc realfjabh realdbdig realbalic reallaelj realdlhll realfihmk realjkmdc realjkggf reallkhal realfcdia realbdljm realhhhgh realkmfie realdghhm realcimjh realefmli reallmleg realkejge realfbefa realcdlhd realmdgji.

saidfbchh saidmghbf saiddjdce saidgehcl saidjgaei saidikleg saidebbdb saidhjhic saidchlfa saidadhbc saidimehg saidaebdk saidiabjb saidedaab saidfmidi saiddgeme saidkikhl saidfiigh saidgflih saidagccf saidhddgg saidfbeih saidhkjia saideiclb saidlckle saidlclef saidbhdik saidhamli saidehlfk saidhfmfh saidagaja saidabbge saiddmlik saidkdkdh saideckle saidleimk saidafedk saidfjiga saidilcig saidejmal.

linkeiimf linkfbgdb linkafkim linkfegkl linkcgbdg linkkjkcj.
linkmhdfc linkciagh linkceacd linkagcgh linkmbfgh linkabbka.
linkgkalg linkjcbhk linkkimkh linkjjkgd linkmddcj linkbemdd.
linkehamm linkcahih linkjdbfj linkbmbia linkffbhi linkhmlbc.
linkjfjcd linkbgdgd linkjakib linkefiak linkcbmkb linkfhjgf.
linklmcmi linkgkhjj linkkmhih linkcacih linkdfdif linkgikca.
linkjgfjk linkedbjl linkkccgl linkfedih linkjmeaa linkhllmg.
linkhalhb linkfghdd linkemaml linkadjkh linkhmahk linkefgah.

Daily Owl Limited','<title>realbljdg realfikba realkfjaf realjcmla realahmec | Daily Owl</title><body class="page-1">
        <nav id="owl-menu"><a href="/">Home</a> <a href="/w">World</a></nav>
        <article id="post-1" class="post topic-b"><h1>realbljdg realfikba realkfjaf realjcmla realahmec</h1>
        <span class="byline">By nameimfcd namemedij</span><div class="entry"><p>realfacfg realddcfd realakhic realmlbej realjmfki realdhllg realhadkf realchjie realfgkgf realgaajm realhfcgm realkhldg realmhfdh realmakkl realjkghf realalhcg realgeehi realhfacc realhlkkk realdkiba realajdbi realeacgc realdjfeg realaffcb reallgchk realaabjc realjihcm realkgcif realheiad realmldle.</p><p>realmjfda reallakmh realclmjg realeecif realcbidg realellac realemkec realikmel realigmdj realbclcj realhkeed reallhmlb realhbaal realkkehk realehcbd reallhmfd realkkaib realbladm realfbcdj realbleml realddgbi realaamdh realfealm realmbcim realhiidh realddbdm realfiimf realdeell realdehhh realdadah.</p><div class="also"><ul><li><a href="/x">linkfkgjg linkmjbbm linkcadgm linkfjkbh linkmhgem linkmbhfi.</a></li><li><a href="/x">linkbddgk linklkibf linkidglb linklbflc linkgflmd linkglhcj.</a></li></ul></div><p>realaaidk realglcgk realbmckm realkebgl realdlbla realelklk realjicfc realjidam realkhhlf realfedai realfhaeb realbdkff realhdagg realifijd realggcfh reallldia realaglcj reallejle realjjhll realmhcdc realhjaij realegcja realmkidl realmbkki realjfmme realkfceb reallmbhf realbddja realcfaih realkcdhd.</p><h2>realegami realmmdhf realjkcdj</h2><p>realhdikk realmhglj realhedbk realbjhmj realmbghe realgegaf realfdfki realgieca realdhlkg realmgkfj realmdcig realeafff reallhjlj realgjiii realfiimk realljkhe realdjlhb realkggag realjfeia realgmifi realhccld realakgeg realjcijk realdhdhc realklecm realjkali realefjkc realicmfl realjhdgb realbjejd.</p><p>realjjdbf realgbcah reallcajk realmhekb realjbfge realcdkgh realcjehl realmakle realehlfl realjblab realiaebg realklaak realadbba realijiki realfimid realamheh realhgaef realclfij realjjjdm realbllla realbkgem realagfbf realjlagb realkbaej realebkkl realdfdhe realekmhb realifmjk realjglkd realcegbe.</p><p>realhakie realdeejg realgblee realamglm realmkmlk realbghmk realjjemi realfgmgc realbihlc realfjabh realdbdig realbalic reallaelj realdlhll realfihmk realjkmdc realjkggf reallkhal realfcdia realbdljm realhhhgh realkmfie realdghhm realcimjh realefmli reallmleg realkejge realfbefa realcdlhd realmdgji.</p></div></article>
        <section id="talk"><div class="said" id="c10"><p>saidfbchh saidmghbf saiddjdce saidgehcl saidjgaei saidikleg saidebbdb saidhjhic saidchlfa saidadhbc saidimehg saidaebdk saidiabjb saidedaab saidfmidi saiddgeme saidkikhl saidfiigh saidgflih saidagccf saidhddgg saidfbeih saidhkjia saideiclb saidlckle saidlclef saidbhdik saidhamli saidehlfk saidhfmfh saidagaja saidabbge saiddmlik saidkdkdh saideckle saidleimk saidafedk saidfjiga saidilcig saidejmal.</p></div></section><aside class="trending"><ul><li><a href="/x">linkeiimf linkfbgdb linkafkim linkfegkl linkcgbdg linkkjkcj.</a></li><li><a href="/x">linkmhdfc linkciagh linkceacd linkagcgh linkmbfgh linkabbka.</a></li><li><a href="/x">linkgkalg linkjcbhk linkkimkh linkjjkgd linkmddcj linkbemdd.</a></li><li><a href="/x">linkehamm linkcahih linkjdbfj linkbmbia linkffbhi linkhmlbc.</a></li><li><a href="/x">linkjfjcd linkbgdgd linkjakib linkefiak linkcbmkb linkfhjgf.</a></li><li><a href="/x">linklmcmi linkgkhjj linkkmhih linkcacih linkdfdif linkgikca.</a></li><li><a href="/x">linkjgfjk linkedbjl linkkccgl linkfedih linkjmeaa linkhllmg.</a></li><li><a href="/x">linkhalhb linkfghdd linkemaml linkadjkh linkhmahk linkefgah.</a></li></ul></aside>
        <footer class="owl-foot">Daily Owl Limited</footer>',NULL,NULL);
INSERT INTO "documents" VALUES(1,29,'p2.html','null',NULL,'{}','Home World

realmmabk realjiehh realhcffj realmmhfd realaagee

By namehaemi namejgmlh

reallghda realebgmi realclkjl realjkemm realcjjfg realgmgke realllfhl realjgcej realcldle realmjggi realhecgm realiakjl realcjaid realclbgl realdclfj realaecib realmajad realkccif realambae realhjbea realfjjlj realljgci realebflb realhfgbm realdhfah realbaacb realigmmm realdfdhi realkjdfg realaafbj.

realdbcdc realggeic reallmjfg realhafgc realbkegl realhdmea realibdki realaffgc realhadem realajchf realgjfbb realblimj realaikjg realefkdg realgmkmk realddgdf realilhkb realembfa realblmib realddiif realgbhmj realbgjdl realfjfmk realhbfah reallcggf realjmjgm realejijl realcifim realiagjl realikamj.

linkkjchd linklhgcf linkgeccj linkmkhkb linkcjabk linkccfka.
linkldhgb linkmcklf linkmabga linkkgkda linklcfbh linkgcaek.

realhllbk realjcjhc realkbhfd realhgcma realagkij realgiedg realabjcj realkfikl realbcegd realahmeg realeflei realghlak realdikif realkbifg reallkied realfddmb realkeeeb realfcfdl reallfime realbdcie realekdki realfkelm realgimjj reallmjmd realiiefc realmeglc realmbaee reallljfh realdkfdi realbembb.

realcciik realilcla realbbkgl

realcdfde realddhee realjablf realkbgke realjhfmf realgiekh realhhmmk realffgab realmbmil realbdkab realecbib realmiald realghbga realclkgi reallbgbb realbcace realilljg reallcbki realcedff realfkkhg realdjmcj realjiahc realchiij realjgakk realkhacb realihcmm reallgdck realjdlhf realfjfib realjdlce.

realgfgmc realkjkff realegdcg realcghec realhlcii reallieck realdalce realedjef realfkahb realbheah realligkl realbdmmc realjlhjg realdcaib realiffmf realgeccg realkbmia realjfgbg realgkhjj realcagbb realegiim realbhbif realbeigm realeelhb realkemik reallgmae realkaimj reallahhf realfkcah realmkidl.

realadklf reallbhad realcafgd realiaggf reallbffe realmhgff realmkich realbeajm realihdfg realfdcjm realkiadk realmhhid realjelgi realhgfmj realfglji realmbhif realmmfij realjekeb realiifgm realkflhf realiklii realfafbm realehjck realebhfl realfbaag realjaegl realmlihc realhcdkh realjgdgh realdkmcd.

saidmmhem saidjchaa saidijljb saidjmigd saidaimbk saidlekcd saidhlgbm saidhkceb saidcffik saidemiec saidmiaie saidfjcdh saidlbkjc saidiijge saidgdffb saiddefhj saiddhecb saidmmkcb saidbdfaf saidikcak saideecdd saidddgke saidfgkjm saidckdhg saidheaam saidlfbkg saidgicck saidjmfml saidglcak saidbgjic saidkahlh saiddmjkl saidmhkgd saidddaif saidlakce saiddmigc saidaemfi saidlaefc saideibjd saidickfk.

linkhbacj linklklaa linkdahml linkbiiif linkdlljh linkadddc.
linkiicla linkmhidi linklcbkd linkbgccd linkbkhid linkkmmae.
linkbgihe linkmimfi linkbgidi linkbfhgb linkceifc linkeebhg.
linkealab linkdkmjc linkkabbh linkhimjj linkcllkb linkjggdk.
linkkkdjb linkiaabi linkmgihk linkmkeal linkdjlcc linkfklmd.
linkilehc linklfgie linkkffji linkjlkfi linklaigf linkbdjlm.
linkjlkci linkljdjf linkfjibi linkackld linkjcgeb linkfhlbd.
linkacdkm linkcgggm linkmafgi linkgkbfk linkccibh linkbcekh.

Daily Owl Limited','<title>realmmabk realjiehh realhcffj realmmhfd realaagee | Daily Owl</title><body class="page-2">
        <nav id="owl-menu"><a href="/">Home</a> <a href="/w">World</a></nav>
        <article id="post-2" class="post topic-c"><h1>realmmabk realjiehh realhcffj realmmhfd realaagee</h1>
        <span class="byline">By namehaemi namejgmlh</span><div class="entry"><p>reallghda realebgmi realclkjl realjkemm realcjjfg realgmgke realllfhl realjgcej realcldle realmjggi realhecgm realiakjl realcjaid realclbgl realdclfj realaecib realmajad realkccif realambae realhjbea realfjjlj realljgci realebflb realhfgbm realdhfah realbaacb realigmmm realdfdhi realkjdfg realaafbj.</p><p>realdbcdc realggeic reallmjfg realhafgc realbkegl realhdmea realibdki realaffgc realhadem realajchf realgjfbb realblimj realaikjg realefkdg realgmkmk realddgdf realilhkb realembfa realblmib realddiif realgbhmj realbgjdl realfjfmk realhbfah reallcggf realjmjgm realejijl realcifim realiagjl realikamj.</p><div class="also"><ul><li><a href="/x">linkkjchd linklhgcf linkgeccj linkmkhkb linkcjabk linkccfka.</a></li><li><a href="/x">linkldhgb linkmcklf linkmabga linkkgkda linklcfbh linkgcaek.</a></li></ul></div><p>realhllbk realjcjhc realkbhfd realhgcma realagkij realgiedg realabjcj realkfikl realbcegd realahmeg realeflei realghlak realdikif realkbifg reallkied realfddmb realkeeeb realfcfdl reallfime realbdcie realekdki realfkelm realgimjj reallmjmd realiiefc realmeglc realmbaee reallljfh realdkfdi realbembb.</p><h2>realcciik realilcla realbbkgl</h2><p>realcdfde realddhee realjablf realkbgke realjhfmf realgiekh realhhmmk realffgab realmbmil realbdkab realecbib realmiald realghbga realclkgi reallbgbb realbcace realilljg reallcbki realcedff realfkkhg realdjmcj realjiahc realchiij realjgakk realkhacb realihcmm reallgdck realjdlhf realfjfib realjdlce.</p><p>realgfgmc realkjkff realegdcg realcghec realhlcii reallieck realdalce realedjef realfkahb realbheah realligkl realbdmmc realjlhjg realdcaib realiffmf realgeccg realkbmia realjfgbg realgkhjj realcagbb realegiim realbhbif realbeigm realeelhb realkemik reallgmae realkaimj reallahhf realfkcah realmkidl.</p><p>realadklf reallbhad realcafgd realiaggf reallbffe realmhgff realmkich realbeajm realihdfg realfdcjm realkiadk realmhhid realjelgi realhgfmj realfglji realmbhif realmmfij realjekeb realiifgm realkflhf realiklii realfafbm realehjck realebhfl realfbaag realjaegl realmlihc realhcdkh realjgdgh realdkmcd.</p></div></article>
        <section id="talk"><div class="said" id="c20"><p>saidmmhem saidjchaa saidijljb saidjmigd saidaimbk saidlekcd saidhlgbm saidhkceb saidcffik saidemiec saidmiaie saidfjcdh saidlbkjc saidiijge saidgdffb saiddefhj saiddhecb saidmmkcb saidbdfaf saidikcak saideecdd saidddgke saidfgkjm saidckdhg saidheaam saidlfbkg saidgicck saidjmfml saidglcak saidbgjic saidkahlh saiddmjkl saidmhkgd saidddaif saidlakce saiddmigc saidaemfi saidlaefc saideibjd saidickfk.</p></div></section><aside class="trending"><ul><li><a href="/x">linkhbacj linklklaa linkdahml linkbiiif linkdlljh linkadddc.</a></li><li><a href="/x">linkiicla linkmhidi linklcbkd linkbgccd linkbkhid linkkmmae.</a></li><li><a href="/x">linkbgihe linkmimfi linkbgidi linkbfhgb linkceifc linkeebhg.</a></li><li><a href="/x">linkealab linkdkmjc linkkabbh linkhimjj linkcllkb linkjggdk.</a></li><li><a href="/x">linkkkdjb linkiaabi linkmgihk linkmkeal linkdjlcc linkfklmd.</a></li><li><a href="/x">linkilehc linklfgie linkkffji linkjlkfi linklaigf linkbdjlm.</a></li><li><a href="/x">linkjlkci linkljdjf linkfjibi linkackld linkjcgeb linkfhlbd.</a></li><li><a href="/x">linkacdkm linkcgggm linkmafgi linkgkbfk linkccibh linkbcekh.</a></li></ul></aside>
        <footer class="owl-foot">Daily Owl Limited</footer>',NULL,NULL);
INSERT INTO "documents" VALUES(1,30,'p3.html','null',NULL,'{}','Home World

realdhehi realaakdd realmgkgi realbilgj realiajhd

By nameacgfg namefggfi

realalgjl realjlfkf realmlbbc realmfidg realfehhl realimlmi realclmlh realjckhd realalmbk realfbdjl realahaje reallmgme realbhacf realhcale realmlefg realihhim realgfjdd realmghaf realhaiia realigiej realjaaim realdfhee realeehde realkahje realckdcf realjbeek realflcei reallfcbg realckkcd realkikeb.

realdkdef realfflca realmlmfm realmcjki realgdeca realhdkal realjmllh realajcdi realgfmhe realdlgke realcgkck reallkkai realladdg realfgkaa realbbaml realbgeee realihece realbhjeb realcehke realkifeg realjfjfd realgjaff reallmelk realdgbki reallkijh realbhabk realabblc realakbki realkmhka realjgjbj.

linkccbgj linkkikad linkmadgd linkhadmb linklcmii linkbajcc.
linkklamg linkebfmd linkbbbel linkbcmmm linkdemgj linkeaejk.

realmaehk realdcdij realfefef realbgmfj realcijig realgilbb realjlgfj realcdche realdimdj realflhdc realagece realekbmg realhgkkh realgjlfj realmgcdj realimldc realdcjll realdlefj realbbkde realhiaef realgchmf realhbdib realllbme realkjdii realkdjmi realgbgej realihcii realclibm realbejhh realifeca.

realhggfg realkchml realcmkcd

realjjhje realdelag realdjeef realhkelb realdbbkj realccfjk realjhbfc realghcdk realaklme realhhimi realdlghj realakigg realfcgag realifhml realbkiae realdbhme realljblh realmjjek realmlfjg realbabcc realgjgfi realdgjfc realljeeg realhcack realbfccc realfcabc realgaaff realjaffa realmcbgc realiebaj.

realdkgmd realddkie realbimha realabcaa realilcmg realklmad realhmbdl realbfeim realcjjkh realmefck realgdcjh realjfgcj realagjib realdkill realfljee realafmbh realbbida realbihac realmchfk realhkgcc realbkbam realclbgc realkiijl realehfbk realhkchg realjbega realhjfih realcemef realbccmj reallmhmg.

realfmlmg realkfmld realmcbjd realgiajd realfejjd realbdfbb realjjmml realecegg realheldg reallkddk realabggc realackgm realkmaca realfeahb realedkfd realafiil realkdbjk realgkhdc realaillg realimkhf realgccim realhfefk realfmceg realflkmh realahhgd realjlbie realglmic reallceke realdmmef realdbdmb.

saidcamfl saidbalkm saidigjbh saidfbheg saideeehm saidmlkdm saiddbgje saididmfg saidglmgf saidiaflk saidaleme saidchlfl saidjedgf saideilhb saidcehbb saidedahl saidgjkkl saidfible saidgldck saidhbaea saidkcdfg saidfiifb saidmibfj saidmaagf saidlkefh saidlcfbi saidamghb saiddglhd saidmigcd saidlbgie saidjlljc saidafecl saidckmbl saidfccag saidelkaf saidfcddj saidebcfh saiddjcih saidcjfhh saidifakl.

linkjbflb linkeebdi linkbleae linkiijmh linkhidef linkmimfh.
linkjfecd linkckjec linklghgl linkhejhj linkcibhb linkfhedg.
linkicdcb linkebeid linkkmidd linkeeblb linkbmebk linkbagmb.
linklffhh linkmfddl linkbafak linkbjcji linkdihme linkbcmaf.
linkdbekj linkdbbib linkjigjh linkifcka linkifaej linkkeaca.
linkgmjif linkdaccf linkfmbid linkbfhcf linkgimel linkchikc.
linkfgdmm linkbgegc linkgdaak linkjkaai linkaggae linkdkgkk.
linkehfib linkidcfj linkjbcmd linklggeg linkbiekf linkemegi.

Daily Owl Limited','<title>realdhehi realaakdd realmgkgi realbilgj realiajhd | Daily Owl</title><body class="page-3">
        <nav id="owl-menu"><a href="/">Home</a> <a href="/w">World</a></nav>
        <article id="post-3" class="post topic-b"><h1>realdhehi realaakdd realmgkgi realbilgj realiajhd</h1>
        <span class="byline">By nameacgfg namefggfi</span><div class="entry"><p>realalgjl realjlfkf realmlbbc realmfidg realfehhl realimlmi realclmlh realjckhd realalmbk realfbdjl realahaje reallmgme realbhacf realhcale realmlefg realihhim realgfjdd realmghaf realhaiia realigiej realjaaim realdfhee realeehde realkahje realckdcf realjbeek realflcei reallfcbg realckkcd realkikeb.</p><p>realdkdef realfflca realmlmfm realmcjki realgdeca realhdkal realjmllh realajcdi realgfmhe realdlgke realcgkck reallkkai realladdg realfgkaa realbbaml realbgeee realihece realbhjeb realcehke realkifeg realjfjfd realgjaff reallmelk realdgbki reallkijh realbhabk realabblc realakbki realkmhka realjgjbj.</p><div class="also"><ul><li><a href="/x">linkccbgj linkkikad linkmadgd linkhadmb linklcmii linkbajcc.</a></li><li><a href="/x">linkklamg linkebfmd linkbbbel linkbcmmm linkdemgj linkeaejk.</a></li></ul></div><p>realmaehk realdcdij realfefef realbgmfj realcijig realgilbb realjlgfj realcdche realdimdj realflhdc realagece realekbmg realhgkkh realgjlfj realmgcdj realimldc realdcjll realdlefj realbbkde realhiaef realgchmf realhbdib realllbme realkjdii realkdjmi realgbgej realihcii realclibm realbejhh realifeca.</p><h2>realhggfg realkchml realcmkcd</h2><p>realjjhje realdelag realdjeef realhkelb realdbbkj realccfjk realjhbfc realghcdk realaklme realhhimi realdlghj realakigg realfcgag realifhml realbkiae realdbhme realljblh realmjjek realmlfjg realbabcc realgjgfi realdgjfc realljeeg realhcack realbfccc realfcabc realgaaff realjaffa realmcbgc realiebaj.</p><p>realdkgmd realddkie realbimha realabcaa realilcmg realklmad realhmbdl realbfeim realcjjkh realmefck realgdcjh realjfgcj realagjib realdkill realfljee realafmbh realbbida realbihac realmchfk realhkgcc realbkbam realclbgc realkiijl realehfbk realhkchg realjbega realhjfih realcemef realbccmj reallmhmg.</p><p>realfmlmg realkfmld realmcbjd realgiajd realfejjd realbdfbb realjjmml realecegg realheldg reallkddk realabggc realackgm realkmaca realfeahb realedkfd realafiil realkdbjk realgkhdc realaillg realimkhf realgccim realhfefk realfmceg realflkmh realahhgd realjlbie realglmic reallceke realdmmef realdbdmb.</p></div></article>
        <section id="talk"><div class="said" id="c30"><p>saidcamfl saidbalkm saidigjbh saidfbheg saideeehm saidmlkdm saiddbgje saididmfg saidglmgf saidiaflk saidaleme saidchlfl saidjedgf saideilhb saidcehbb saidedahl saidgjkkl saidfible saidgldck saidhbaea saidkcdfg saidfiifb saidmibfj saidmaagf saidlkefh saidlcfbi saidamghb saiddglhd saidmigcd saidlbgie saidjlljc saidafecl saidckmbl saidfccag saidelkaf saidfcddj saidebcfh saiddjcih saidcjfhh saidifakl.</p></div></section><aside class="trending"><ul><li><a href="/x">linkjbflb linkeebdi linkbleae linkiijmh linkhidef linkmimfh.</a></li><li><a href="/x">linkjfecd linkckjec linklghgl linkhejhj linkcibhb linkfhedg.</a></li><li><a href="/x">linkicdcb linkebeid linkkmidd linkeeblb linkbmebk linkbagmb.</a></li><li><a href="/x">linklffhh linkmfddl linkbafak linkbjcji linkdihme linkbcmaf.</a></li><li><a href="/x">linkdbekj linkdbbib linkjigjh linkifcka linkifaej linkkeaca.</a></li><li><a href="/x">linkgmjif linkdaccf linkfmbid linkbfhcf linkgimel linkchikc.</a></li><li><a href="/x">linkfgdmm linkbgegc linkgdaak linkjkaai linkaggae linkdkgkk.</a></li><li><a href="/x">linkehfib linkidcfj linkjbcmd linklggeg linkbiekf linkemegi.</a></li></ul></aside>
        <footer class="owl-foot">Daily Owl Limited</footer>',NULL,NULL);
INSERT INTO "documents" VALUES(2,0,'chats.jsonl:1','"inbox"','train','{"key":0,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the otter sleep during the retto season of OTTERland?

Under the otter tree, 0 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,117],["assistant",["messages",2,"content"],119,150]]','{"key":0,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"inbox"}');
INSERT INTO "documents" VALUES(2,1,'chats.jsonl:2','"sent"','train','{"key":1,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the heron sleep during the noreh season of HERONland?

Under the heron tree, 1 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,117],["assistant",["messages",2,"content"],119,150]]','{"key":1,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"sent"}');
INSERT INTO "documents" VALUES(2,2,'chats.jsonl:3','"junk"','train','{"key":2,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the lynx sleep during the xnyl season of LYNXland?

Under the lynx tree, 2 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":2,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"junk"}');
INSERT INTO "documents" VALUES(2,3,'chats.jsonl:4','"inbox"','train','{"key":3,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the badger sleep during the regdab season of BADGERland?

Under the badger tree, 3 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,120],["assistant",["messages",2,"content"],122,154]]','{"key":3,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"inbox"}');
INSERT INTO "documents" VALUES(2,4,'chats.jsonl:5','"sent"','train','{"key":4,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the stoat sleep during the taots season of STOATland?

Under the stoat tree, 4 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,117],["assistant",["messages",2,"content"],119,150]]','{"key":4,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"sent"}');
INSERT INTO "documents" VALUES(2,5,'chats.jsonl:6','"junk"','train','{"key":5,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the wren sleep during the nerw season of WRENland?

Under the wren tree, 5 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":5,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"junk"}');
INSERT INTO "documents" VALUES(2,6,'chats.jsonl:7','"inbox"','train','{"key":6,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the newt sleep during the twen season of NEWTland?

Under the newt tree, 6 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":6,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"inbox"}');
INSERT INTO "documents" VALUES(2,7,'chats.jsonl:8','"sent"','train','{"key":7,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the vole sleep during the elov season of VOLEland?

Under the vole tree, 7 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":7,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"sent"}');
INSERT INTO "documents" VALUES(2,8,'chats.jsonl:9','"junk"','train','{"key":8,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the hare sleep during the erah season of HAREland?

Under the hare tree, 8 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":8,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"junk"}');
INSERT INTO "documents" VALUES(2,9,'chats.jsonl:10','"inbox"','train','{"key":9,"split":"train"}','You are a helpful and very polite assistant to all.

Where does the toad sleep during the daot season of TOADland?

Under the toad tree, 9 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,114],["assistant",["messages",2,"content"],116,146]]','{"key":9,"split":"train","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"inbox"}');
INSERT INTO "documents" VALUES(2,10,'chats.jsonl:11','"sent"','test','{"key":10,"split":"test"}','You are a helpful and very polite assistant to all.

Where does the otter sleep during the retto season of OTTERland?

Under the otter tree, 0 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,117],["assistant",["messages",2,"content"],119,150]]','{"key":10,"split":"test","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"sent"}');
INSERT INTO "documents" VALUES(2,11,'chats.jsonl:12','"junk"','test','{"key":11,"split":"test"}','You are a helpful and very polite assistant to all.

Where does the crane sleep during the enarc season of CRANEland?

Under the crane tree, 1 nights.',NULL,'[["system",["messages",0,"content"],0,51],["user",["messages",1,"content"],53,117],["assistant",["messages",2,"content"],119,150]]','{"key":11,"split":"test","messages":[{"role":"system","content":"\u00000"},{"role":"user","content":"\u00001"},{"role":"assistant","content":"\u00002"}],"label":"junk"}');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	first INTEGER DEFAULT '0' NOT NULL, 
	added INTEGER NOT NULL, 
	notes JSON NOT NULL, 
	choices JSON DEFAULT '[]' NOT NULL, 
	digests JSON NOT NULL, 
	samples JSON DEFAULT '{}' NOT NULL, 
	forms JSON DEFAULT '[]' NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "imports" VALUES(1,1.79908472157101058958e+09,1,NULL,0,27,'["notes.jsonl: 27 rows; text from “text”, label from “label”, id from “id”.","Read 1 file as ascii.","Found 2 labels: “0” 14, “1” 12; 1 document with none."]','[{"columns":["id","text","label","stars"],"text_column":"text","label_column":"label","id_column":"id"}]','["051971b78e99b4a58983ce0f9c25f09dd1a972aa206a5540872ab6cc4ed32de8"]','{}','[{"format":"jsonl","tables":1}]');
INSERT INTO "imports" VALUES(2,1.79908472351540589333e+09,1,NULL,27,4,'["Read 4 files as ascii.","No labels were found."]','[]','[]','{}','[]');
INSERT INTO "imports" VALUES(3,1.79908475694260144234e+09,2,NULL,0,12,'["chats.jsonl: 12 rows; texts from “messages.content”, speakers from “messages.role”, label from “label”, fold from “split”.","Read 1 file as ascii.","Found 3 labels: “inbox” 4, “junk” 4, “sent” 4."]','[{"columns":["key","split","messages","label","messages.role","messages.content"],"text_column":["messages.content"],"label_column":"label","fold_column":"split"}]','["494765bde2449b6994cef4f03f3375d0b0a07452652e8b4fd0635670e913eabd"]','{}','[{"format":"jsonl","tables":1}]');
CREATE TABLE items (
	corpus_id INTEGER NOT NULL, 
	ids BLOB NOT NULL, 
	lengths BLOB NOT NULL, 
	firsts BLOB NOT NULL, 
	counts BLOB NOT NULL, 
	PRIMARY KEY (corpus_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,X'7E72EDCCBDDB06001235EB6B8CF60500D694570C44190000ABF668AAB4FA0700',X'0600000000000000060000000000000004000000000000000400000000000000',X'000000000000000018000000000000001E000000000000002000000000000000',X'1800000000000000060000000000000002000000000000000400000000000000');
INSERT INTO "items" VALUES(2,X'1CC650E90D291B00257695CD87A10000515141B3FAB40800',X'0B000000000000000C000000000000000800000000000000',X'00000000000000000C000000000000000E00000000000000',X'0C0000000000000002000000000000000200000000000000');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	user_id INTEGER, 
	kind TEXT NOT NULL, 
	corpus TEXT NOT NULL, 
	arguments JSON NOT NULL, 
	state TEXT NOT NULL, 
	share FLOAT NOT NULL, 
	message TEXT NOT NULL, 
	result JSON, 
	findings JSON DEFAULT '[]' NOT NULL, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE leases (
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	item_id INTEGER, 
	document INTEGER, 
	expires_at FLOAT NOT NULL, 
	PRIMARY KEY (corpus_id, user_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE members (
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	PRIMARY KEY (corpus_id, user_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "members" VALUES(1,1);
CREATE TABLE models (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	about JSON NOT NULL, 
	data BLOB NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	UNIQUE (run_id), 
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "models" VALUES(1,1.79908474723553800586e+09,1,1,'{"model":"default","asked_for":"default","documents":25,"metric":"accuracy","score":0.96,"interval":[0.79,1.0],"notes":[]}',X'504B0304140000000800000021004B258F06130100000A0200000A0000006D6F64656C2E6A736F6E6D51CB8EC2300CBCF72BAA9C112A200AECAF20844CE2B411A953E5015A21FE7DF32AAB95F616CF8C6762FBD5B42D93C64EE0D957CB04F211A46C272350B355221F689D3214D96DAEE16642D2BE6211CBA2CCAD1282F6B929C9DC1DC5353AFFC309C3C384E45D32DD5770426F154F6AE03C58E0DF8BDC71633112DDFAD457489147FB80147CCE481BD9C36955DF9B75975F972A27E331859D2FB17EE731B806E70A5834DD12B7614DED6453FCB4D270CB134AD00E332C156A51FC8A9709E4150DBF5B79A21AC60A312F95908B7B20E5AF1A69F063E4BC0D58891994757F21C2017CD9FD273CC24862117EC6D18AEE296BD6A0A81CCE693397B51DBBDDA6DFEEFABE3BEDF6C7ED21D3483C9E2E9D8782D6CDFB07504B03041400000008000000210030D110D47D010000310300000A00000072756C65732E6A736F6E9592CF4EC3300CC6EF7B0AABBB806055D73F5BB703123C025740C86D9C35224BAA241D0CC4BB93641BA00D84B844CEEF733ED7AEDF460009D7668D2E5942C2A8ED90733083249B5C067143C60AADBC9AC7BBD34FA4C42B99906F1D2A8686ED521DBDB8C756CB61ADAC57EF3CDBD3C4870F3167E77C10DFE2E931B66E5724515A588A7E51E8D0760197C0EB59995765D9146556CC67F929C8BE9EF99AA4624B52284A227EBFFCADA6A1B5DEFC50348739C7B664D3B29DB28653DE9C82EC2FF3A3860CADF6025AC128758614136A057A7001001A275A49C0C426F53D982D68053DAEC8C2B370DD414F7B6D1D1C7970AD1D99543FCB490841E1661C2E6B5203349A6DA32B4AABBFD987C8A260D04DA1CB410AE8C152FCFEB143F904B6479536DB304918249C85F19C2F8BBA5A5445552027AC79551D78CDCA0CB36651B748349BCFFE399FA33FF7C97B74BE357510267EF58C5BC2158CA775B158B0BC4244563062FF2ED81BB2F6731556F4B2845BE2707D33B9BF67177BBBB0C1A3F7D107504B030414000000080000002100A928E0CABF000000D30100000A000000776F7264732E6A736F6E3D91490EC2300C45EF923542FDA1E359108B2042CBA20D6A83448FC439B8188E0716F1CF7324EBC939BB25E558B9837B6C54C6946E14DF4FE91CE96C71C914F735CD14F34EE539A5255286CCEFE5BAA717D5320994D72033A03DCFE4954E4CA58E41A8746BEED64A0D53A3D432B54A1D53A7D433F54A03D3602E956854C610362F8818CC0CA206738248C1AC205A302F8818CC0CA2067383C8C1EC207A303F2F7EDEFCBCF8F9FFDE7471E6E7C58F234F65EF5B9839A6B496CFC8F19DDDE507504B0304140000000000000021005C8350A730050000300500000900000070616972732E6E7079934E554D5059010076007B276465736372273A20273C6934272C2027666F727472616E5F6F72646572273A2046616C73652C20277368617065273A20283135302C2032292C207D20202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200A000000000100000000000000410000000100000002000000010000000D00000001000000410000000200000003000000020000001000000002000000150000000200000019000000020000001D000000020000002100000002000000250000000200000029000000020000002D0000000200000031000000020000003500000002000000390000000200000041000000030000000400000003000000410000000400000005000000040000000A000000040000004100000005000000060000000500000041000000060000000700000006000000410000000700000008000000070000004100000008000000090000000800000041000000090000001300000009000000410000000A0000000B0000000A000000410000000B000000410000000C000000010000000C000000410000000D0000000E0000000D000000120000000D000000170000000D0000001B0000000D0000001F0000000D000000230000000D000000270000000D0000002B0000000D0000002F0000000D000000330000000D000000370000000D0000003B0000000D000000410000000E000000040000000E000000410000000F000000010000000F00000041000000100000000400000010000000410000001100000001000000110000004100000012000000040000001200000041000000130000000A00000013000000410000001400000001000000140000004100000015000000040000001500000041000000160000000100000016000000410000001700000004000000170000004100000018000000010000001800000041000000190000000400000019000000410000001A000000010000001A000000410000001B000000040000001B000000410000001C000000010000001C000000410000001D000000040000001D000000410000001E000000010000001E000000410000001F000000040000001F00000041000000200000000100000020000000410000002100000004000000210000004100000022000000010000002200000041000000230000000400000023000000410000002400000001000000240000004100000025000000040000002500000041000000260000000100000026000000410000002700000004000000270000004100000028000000010000002800000041000000290000000400000029000000410000002A000000010000002A000000410000002B000000040000002B000000410000002C000000010000002C000000410000002D000000040000002D000000410000002E000000010000002E000000410000002F000000040000002F00000041000000300000000100000030000000410000003100000004000000310000004100000032000000010000003200000041000000330000000400000033000000410000003400000001000000340000004100000035000000040000003500000041000000360000000100000036000000410000003700000004000000370000004100000038000000010000003800000041000000390000000400000039000000410000003A000000010000003A000000410000003B000000040000003B000000410000003C0000003D0000003C000000410000003D0000003E0000003D000000410000003E0000003F0000003E000000410000003F00000041000000504B03041400000000000000210034ACBEADD8030000D8030000070000006964662E6E7079934E554D5059010076007B276465736372273A20273C6634272C2027666F727472616E5F6F72646572273A2046616C73652C20277368617065273A20283231342C292C207D202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200A212864402F05853F0CB9D83F212864402F05853F21286440212864402128644021286440212864402F05853F2F05853F212864400CB9D83F212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864400CB9D83F0CB9D83F2F05853F2128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864400CB9D83F212864402128644021286440D73E8A3F2F05853F212864402128644021286440212864402128644021286440212864402128644021286440212864402F05853F2F05853F2F05853F21286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864400CB9D83F212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440212864402128644021286440504B0304140000000800000021001B693C9A4F000000A00000000B000000616E73776572732E6E70799BEC17EA1B10C9C850C650AD9E925A9C5CA46EA5A06E9369A1AEA3A09E965F54529498179F5F94920A12774BCC294E058A17672416A402F91A463A0A469A3A0AB50A64032E1E060860644005307100504B030414000000000000002100FAA00D8BD8030000D80300000B000000776569676874732E6E7079934E554D5059010076007B276465736372273A20273C6634272C2027666F727472616E5F6F72646572273A2046616C73652C20277368617065273A20283231342C2031292C207D20202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200AC4FDEC3C0B5B2CBB4FB2B03EC4FDEC3C0B5B2CBB8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD0B5B2CBB0B5B2CBBB1A0853B4E017EC0B1A0853B9C0D9ABE9C0D9ABE8EF352BD8EF352BD8EF352BDC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853BC4FDEC3CC4FDEC3CB1A0853BB1A0853B44AA463D44AA463D44AA463D44AA463DC4FDEC3CC4FDEC3C4FB2B03E4E017EC00B5B2CBBC4FDEC3C9C0D9ABEC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3C4FB2B03EC4FDEC3CC4FDEC3C8EF352BD4A663A3C0B5B2CBB8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD0B5B2CBB0B5B2CBB0B5B2CBBB1A0853BB1A0853BB1A0853B8EF352BDB1A0853BB1A0853BB1A0853BB1A0853BB1A0853BB1A0853BB1A0853BB1A0853BB1A0853BB1A0853B4E017EC0B1A0853BB1A0853B9C0D9ABE9C0D9ABE9C0D9ABE9C0D9ABE8EF352BD8EF352BD8EF352BD8EF352BD8EF352BD8EF352BDC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853BC4FDEC3CC4FDEC3CC4FDEC3CC4FDEC3CB1A0853BB1A0853BB1A0853BB1A0853B44AA463D44AA463D44AA463D44AA463D44AA463D44AA463D44AA463D504B0304140000000800000021003C0DC03E48000000840000000E000000696E74657263657074732E6E70799BEC17EA1B10C9C850C650AD9E925A9C5CA46EA5A06E9366A2AEA3A09E965F54529498179F5F94920A12774BCC294E058A17672416A402F91A863A9A3A0AB50A1400AECD725AF600504B0304140000000800000021003B1B017547000000880000000E0000007468726573686F6C64732E6E70799BEC17EA1B10C9C850C650AD9E925A9C5CA46EA5A06E9366A1AEA3A09E965F54529498179F5F94920A12774BCC294E058A17672416A402F91A863A9A3A0AB50A14002E06280000504B0304140000000800000021007E6AFBC949000000900000000A0000006C6561726E742E6E70799BEC17EA1B10C9C850C650AD9E925A9C5CA46EA5A06E9369A1AEA3A09E965F54529498179F5F94920A12774BCC294E058A17672416A402F91A463A9A3A0AB50A14002E06286084D200504B030414000000080000002100236D37454F000000900000000C000000636F6E7374616E742E6E70799BEC17EA1B10C9C850C650AD9E925A9C5CA46EA5A06E9366A1AEA3A09E965F54529498179F5F94920A12774BCC294E058A17672416A402F91A463A9A3A0AB50A1400AE069175EE0FAB96EC87D2F600504B01021403140000000800000021004B258F06130100000A0200000A0000000000000000000000A401000000006D6F64656C2E6A736F6E504B010214031400000008000000210030D110D47D010000310300000A0000000000000000000000A4013B01000072756C65732E6A736F6E504B0102140314000000080000002100A928E0CABF000000D30100000A0000000000000000000000A401E0020000776F7264732E6A736F6E504B01021403140000000000000021005C8350A73005000030050000090000000000000000000000A401C703000070616972732E6E7079504B010214031400000000000000210034ACBEADD8030000D8030000070000000000000000000000A4011E0900006964662E6E7079504B01021403140000000800000021001B693C9A4F000000A00000000B0000000000000000000000A4011B0D0000616E73776572732E6E7079504B0102140314000000000000002100FAA00D8BD8030000D80300000B0000000000000000000000A401930D0000776569676874732E6E7079504B01021403140000000800000021003C0DC03E48000000840000000E0000000000000000000000A40194110000696E74657263657074732E6E7079504B01021403140000000800000021003B1B017547000000880000000E0000000000000000000000A401081200007468726573686F6C64732E6E7079504B01021403140000000800000021007E6AFBC949000000900000000A0000000000000000000000A4017B1200006C6561726E742E6E7079504B0102140314000000080000002100236D37454F000000900000000C0000000000000000000000A401EC120000636F6E7374616E742E6E7079504B0506000000000B000B0070020000651300000000');
CREATE TABLE policies (
	corpus_id INTEGER NOT NULL, 
	guidelines TEXT NOT NULL, 
	double_share FLOAT NOT NULL, 
	leak_used BOOLEAN NOT NULL, 
	PRIMARY KEY (corpus_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
);
INSERT INTO "policies" VALUES(1,'Cut signatures.',0.0,0);
CREATE TABLE preferences (
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	"order" TEXT NOT NULL, 
	PRIMARY KEY (corpus_id, user_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE restrictions (
	corpus_id INTEGER NOT NULL, 
	PRIMARY KEY (corpus_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
);
INSERT INTO "restrictions" VALUES(1);
CREATE TABLE reverts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	import_id INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	last_run INTEGER NOT NULL, 
	removed JSON NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	model TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	report JSON NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "runs" VALUES(1,1.79908474722333621984e+09,1,NULL,'default',10,31,'{"finding":"As imported, accuracy is 100.0%. Without copies, the text that was cut and likely boilerplate it is 96.0%, which is no clear change.","model":"default","options":{},"recipe":"default","transductive":false,"folds":10,"split":"stratified","metric":"accuracy","multilabel":false,"labels":["0","1"],"conditions":{"imported":{"documents":26,"accuracy":1.0,"interval":[0.858,1.0],"error":0.0,"error_interval":[0.0,0.142],"micro_precision":1.0,"micro_precision_interval":[0.858,1.0],"micro_recall":1.0,"micro_recall_interval":[0.858,1.0],"micro_f1":1.0,"micro_f1_interval":[0.858,1.0],"macro_precision":1.0,"macro_precision_interval":[0.857,1.0],"macro_recall":1.0,"macro_recall_interval":[0.857,1.0],"macro_f1":1.0,"macro_f1_interval":[0.857,1.0],"pair_error":0.0,"pair_error_interval":[0.0,0.1417],"fold_accuracies":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":26,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":0,"capacity":{},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,1.0]],"classes":[{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.538]],"label":"0","documents":14,"precision":1.0,"recall":1.0,"f1":1.0},{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.462]],"label":"1","documents":12,"precision":1.0,"recall":1.0,"f1":1.0}],"confusion":[[14,0],[0,12]],"top_words":{"0":[{"word":"good","weight":1.136937952041626},{"word":"is good","weight":0.568468976020813},{"word":"same","weight":0.06866719760000706},{"word":"short","weight":0.06866719760000706},{"word":"text","weight":0.06866719760000706},{"word":"the","weight":0.06866719760000706},{"word":"same short","weight":0.03433359880000353},{"word":"short text","weight":0.03433359880000353},{"word":"the same","weight":0.03433359880000353},{"word":"aaa","weight":0.004904750501736999},{"word":"gate0","weight":0.004904750501736999},{"word":"note0","weight":0.004904750501736999}],"1":[{"word":"bad","weight":11.28242301940918},{"word":"is bad","weight":5.64121150970459},{"word":"-","weight":0.02815109081566334},{"word":"<number>","weight":0.02815109081566334},{"word":"ab","weight":0.02815109081566334},{"word":"ref","weight":0.02815109081566334},{"word":"bbb","weight":0.026367028988897798},{"word":"gate1","weight":0.026367028988897798},{"word":"note1","weight":0.026367028988897798},{"word":"é1","weight":0.026367028988897798},{"word":"ddd","weight":0.026244995184242722},{"word":"gate3","weight":0.026244995184242722}]}},"deduplicated":{"documents":26,"accuracy":1.0,"interval":[0.858,1.0],"error":0.0,"error_interval":[0.0,0.142],"micro_precision":1.0,"micro_precision_interval":[0.858,1.0],"micro_recall":1.0,"micro_recall_interval":[0.858,1.0],"micro_f1":1.0,"micro_f1_interval":[0.858,1.0],"macro_precision":1.0,"macro_precision_interval":[0.857,1.0],"macro_recall":1.0,"macro_recall_interval":[0.857,1.0],"macro_f1":1.0,"macro_f1_interval":[0.857,1.0],"pair_error":0.0,"pair_error_interval":[0.0,0.1417],"fold_accuracies":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":26,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":2,"capacity":{},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,1.0]],"classes":[{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.538]],"label":"0","documents":14,"precision":1.0,"recall":1.0,"f1":1.0},{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.462]],"label":"1","documents":12,"precision":1.0,"recall":1.0,"f1":1.0}],"confusion":[[14,0],[0,12]],"top_words":{"0":[{"word":"good","weight":2.1660048723220826},{"word":"is good","weight":1.0830024361610413},{"word":"same","weight":0.060127069056034085},{"word":"short","weight":0.060127069056034085},{"word":"text","weight":0.060127069056034085},{"word":"the","weight":0.060127069056034085},{"word":"same short","weight":0.030063534528017043},{"word":"short text","weight":0.030063534528017043},{"word":"the same","weight":0.030063534528017043},{"word":"aaa","weight":0.006968769012019039},{"word":"gate0","weight":0.006968769012019039},{"word":"note0","weight":0.006968769012019039}],"1":[{"word":"bad","weight":10.310131502151489},{"word":"is bad","weight":5.155065751075744},{"word":"bbb","weight":0.025272622145712374},{"word":"gate1","weight":0.025272622145712374},{"word":"note1","weight":0.025272622145712374},{"word":"é1","weight":0.025272622145712374},{"word":"-","weight":0.0251181460916996},{"word":"<number>","weight":0.0251181460916996},{"word":"ab","weight":0.0251181460916996},{"word":"ref","weight":0.0251181460916996},{"word":"ddd","weight":0.023489167913794518},{"word":"gate3","weight":0.023489167913794518}]}},"cleaned":{"documents":25,"accuracy":0.96,"interval":[0.79,1.0],"error":0.04,"error_interval":[0.0,0.21],"micro_precision":0.96,"micro_precision_interval":[0.79,1.0],"micro_recall":0.96,"micro_recall_interval":[0.79,1.0],"micro_f1":0.96,"micro_f1_interval":[0.79,1.0],"macro_precision":0.961538461538,"macro_precision_interval":[0.79,1.0],"macro_recall":0.961538461538,"macro_recall_interval":[0.79,1.0],"macro_f1":0.96,"macro_f1_interval":[0.79,1.0],"pair_error":0.04,"pair_error_interval":[0.00078,0.20918],"fold_accuracies":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":25,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":0,"capacity":{},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,0.96]],"classes":[{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.52]],"label":"0","documents":13,"precision":1.0,"recall":0.9230769230769231,"f1":0.96},{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.48]],"label":"1","documents":12,"precision":0.9230769230769231,"recall":1.0,"f1":0.96}],"confusion":[[12,1],[0,12]],"top_words":{"0":[{"word":"good","weight":1.6807204827666284},{"word":"is good","weight":0.8403602413833142},{"word":"same","weight":0.06426997343078256},{"word":"short","weight":0.06426997343078256},{"word":"text","weight":0.06426997343078256},{"word":"the","weight":0.06426997343078256},{"word":"same short","weight":0.03213498671539128},{"word":"short text","weight":0.03213498671539128},{"word":"the same","weight":0.03213498671539128},{"word":". see","weight":0.007128519704565406},{"word":"note2","weight":0.0003139986001770012},{"word":"é2","weight":0.0003139986001770012}],"1":[{"word":"bad","weight":7.395520186424256},{"word":"is bad","weight":3.697760093212128},{"word":"at","weight":0.08219383656978607},{"word":"from","weight":0.08219383656978607},{"word":"gate3","weight":0.08219383656978607},{"word":"my","weight":0.08219383656978607},{"word":"note3","weight":0.08219383656978607},{"word":"phone","weight":0.08219383656978607},{"word":"sent","weight":0.08219383656978607},{"word":"é3","weight":0.08219383656978607},{"word":". sent","weight":0.041096918284893036},{"word":"at gate3","weight":0.041096918284893036}]}},"stripped":{"documents":25,"accuracy":0.96,"interval":[0.79,1.0],"error":0.04,"error_interval":[0.0,0.21],"micro_precision":0.96,"micro_precision_interval":[0.79,1.0],"micro_recall":0.96,"micro_recall_interval":[0.79,1.0],"micro_f1":0.96,"micro_f1_interval":[0.79,1.0],"macro_precision":0.961538461538,"macro_precision_interval":[0.79,1.0],"macro_recall":0.961538461538,"macro_recall_interval":[0.79,1.0],"macro_f1":0.96,"macro_f1_interval":[0.79,1.0],"pair_error":0.04,"pair_error_interval":[0.00078,0.20918],"fold_accuracies":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":25,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":0,"capacity":{},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,0.96]],"classes":[{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.52]],"label":"0","documents":13,"precision":1.0,"recall":0.9230769230769231,"f1":0.96},{"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.48]],"label":"1","documents":12,"precision":0.9230769230769231,"recall":1.0,"f1":0.96}],"confusion":[[12,1],[0,12]],"top_words":{"0":[{"word":"good","weight":1.6134870722889902},{"word":"is good","weight":0.8067435361444951},{"word":"same","weight":0.06969006899744273},{"word":"short","weight":0.06969006899744273},{"word":"text","weight":0.06969006899744273},{"word":"the","weight":0.06969006899744273},{"word":"same short","weight":0.03484503449872137},{"word":"short text","weight":0.03484503449872137},{"word":"the same","weight":0.03484503449872137},{"word":"note2","weight":0.00037832971720490604},{"word":"é2","weight":0.00037832971720490604},{"word":"note10","weight":0.00034739031398203226}],"1":[{"word":"bad","weight":6.5534742236137395},{"word":"is bad","weight":3.2767371118068698},{"word":"at","weight":0.09024934181943536},{"word":"from","weight":0.09024934181943536},{"word":"gate3","weight":0.09024934181943536},{"word":"my","weight":0.09024934181943536},{"word":"note3","weight":0.09024934181943536},{"word":"phone","weight":0.09024934181943536},{"word":"sent","weight":0.09024934181943536},{"word":"é3","weight":0.09024934181943536},{"word":"at gate3","weight":0.04512467090971768},{"word":"bad é3","weight":0.04512467090971768}]}}},"comparisons":[{"documents":26,"units":25,"before":1.0,"after":1.0,"difference":0.0,"p_value":1.0,"significant":false,"from":"imported","to":"deduplicated","changed":true,"removed":0},{"documents":25,"units":25,"before":1.0,"after":0.96,"difference":-0.04,"p_value":1.0,"significant":false,"from":"deduplicated","to":"cleaned","changed":true,"removed":1},{"documents":25,"units":25,"before":1.0,"after":0.96,"difference":-0.04,"p_value":1.0,"significant":false,"from":"imported","to":"cleaned","changed":true,"removed":1},{"documents":25,"units":25,"before":0.96,"after":0.96,"difference":0.0,"p_value":1.0,"significant":false,"from":"cleaned","to":"stripped","changed":true,"removed":0},{"documents":25,"units":25,"before":1.0,"after":0.96,"difference":-0.04,"p_value":1.0,"significant":false,"from":"imported","to":"stripped","changed":true,"removed":1}],"notes":["Whoever made the decisions could see the labels of every fold, as cards, Search and reports all show them. So the cleaned figure is not a held-out one: trust a fall more than a rise.","People changed the labels of 1 document: 0 → 1 (1). The figures keep the earlier labels. On the corrected ones, cleaned accuracy is 92.0%, which flatters the model if it chose the labels to check.","Left out for having no label: 5 documents."],"relabelling":{"changed":1,"left_out":0,"changes":[{"from":["0"],"to":["1"],"documents":1,"counted":false}],"against":{"imported":{"documents":25,"units":25,"before":0.96,"after":0.96,"difference":0.0,"p_value":1.0,"significant":false},"corrected":{"documents":25,"units":25,"before":0.92,"after":0.92,"difference":0.0,"p_value":1.0,"significant":false}},"counted":0},"sampling":null,"calibration":null,"stripping":{"items":4,"documents":28,"emptied":0,"tokens":324,"token_share":0.26865671641791045,"alone":0.4,"alone_interval":[0.151,0.689],"majority":0.52,"culprits":[]},"groups":[],"fields":[],"restating_columns":[],"overlap":null,"leak_used":false,"set_aside":{},"left_out":{"unlabelled":5,"without_fold":0,"set_aside":0},"tied_passages":[],"removed":{"documents":31,"documents_removed":2,"documents_cut":28,"documents_emptied":0,"tokens":1636,"tokens_removed":430,"by_user":[{"user":"command line","decisions":7,"actions":{"noise":4,"spare":1,"remove":1,"keep-one":1},"tokens":430}]},"decisions":[{"id":1,"action":"noise","kind":"passage","user":"command line","text":"Sent from my phone","extent":"line","documents":23,"tokens":138},{"id":2,"action":"spare","kind":"document","user":"command line","text":"n3, from decision 1","extent":"passage","documents":1,"tokens":0},{"id":3,"action":"remove","kind":"passage","user":"command line","text":"cheap pills","extent":"passage","documents":1,"tokens":4},{"id":4,"action":"keep-one","kind":"copies","user":"command line","text":"the same short text","extent":"passage","documents":2,"tokens":4},{"id":6,"action":"noise","kind":"region","user":"command line","text":"The text of aside.trending, outside the article","extent":"passage","documents":4,"tokens":224},{"id":7,"action":"noise","kind":"pattern","user":"command line","text":"Lines that start with “> earlier”","extent":"line","documents":12,"tokens":36},{"id":8,"action":"noise","kind":"expression","user":"command line","text":"Text that matches “Ref AB-\\d+”","extent":"passage","documents":6,"tokens":24}],"settings":{"features":"tf-idf, (1 + log count) x idf, of each word and pair of words; words of the opening and the closing counted again; rare ones left out of a large corpus; at unit length","classifier":"A linear SVM on words and pairs, weighted by idf and by naive Bayes.","seed":0,"permutations":10000,"bootstraps":0},"predictions":"/Td6WFoAAATm1rRGAgAhARIAAAAjuIcs4B//AzddACgSvGApbuYEu9nP08Jx0eCNaORtwYeJWFi27vIzJZUiRlaM73zXGXNnC89U7jL4ntpSNgYNLm/X6HGcnXCLRPYS0sk9HOlLp0E1seJB2Ibf3rzsEb6CmHSI5dO93YF1HNM3V27+IFlQy94O3FTcbUttA4SkXXGhVk+B68PPZN9xozuZZxJW1YMKfjkDLj7VKCHDM59vCFdkAvdFB3y1NijQdgfm3Xnm0DvX5lppqPgXGb46ZewUzMpW67Z+Tjjbg0EWFJB3IdQOu7uyC/deRk87kcrNubsg4K3ppnXtjlIgl7sNAgds5CtkU5yo37xALnnW46FJSm+arO8WXQ1e+7nzG1DRM9s5x+F9RwYT6xkUOpHulFkl5jMzSGrUBFKLczODUZS7QlWgyb9WwtmSzvlu0coaIHZkjNmTfTD32vKBHy2azsI/djP4jl3LKW1/htFpmRnUYrBoD3ML8OsPAWz8zjeo5M2qXuM3gg3o4kGQixOeBZRVwjadzPwa59h5yIDlAlypqm9oPIGa5OFn1X0YuUkROKX0oKnI0r2P//wGFZJ+LUPScQ4MkdwLkIzqVtf92yZF+o8tZV+AvDdF00opEsHdDCH/6MiUANIlaeGvhvdClGZTLqlp8ENtcr+8tLgXs6oJlzsuN9PN968Rkm/QXjze4ycTzA84DarXswa4ylLb6rxYLbq0IRkePPIlRuvJbcetK+jP8fURy3bi2EFAJd8x/h8dOMDwaKWhvAtzPc0dAUjZwAUJncZgQwF2HZubFU7TgMg63/eNZe81gbjhVsNzHABwZ9RZhRqAmtp2k0kc4yCbNLAJetzcd1zKcnOWOODMoX/8+od5Osb87u/ot1CLvv98LN3/BSQgTnRNLySxiKuTb0jIsnKJn418L3kkq3hiWNXAsHFDN6PcSwIdgxEaHrzBQh8W2n2C89gTRTPgl6ltSIUY+hpZnM2f/eM5ERnduhhjTNKGmBh0rjSMEKZhr8Gyq+w1u+2t+Pw/X6DhYTBnmVf7xhKKaF8USppGGvuk5AjIEqq+/hffiEurkoa1ScNYNdTqwgTjef6rv4tnVzsNrqedvl3noTsr6spuqtO0dwAAAFTvV5EH4RxXAAHTBoBAAAAHdHxFscRn+wIAAAAABFla","run":{"corpus":"c","tokenizer":"standard","min_length":3,"min_count":2,"software":"dechaff 0.3.0, scikit-learn 1.9.1"}}');
INSERT INTO "runs" VALUES(2,1.79908475349915504453e+09,1,NULL,'study:features',10,31,'{"study":"features","title":"Features","question":"Is it better to count words, or only to note that they occur?","source":"Berendsen (2010), 5.4","finding":"Noting only whether a word occurs gives 92.0% accuracy; counting it gives 92.0%, a difference within noise. The highest score is 96.0% (tf-idf), a difference within noise.","blocks":[{"type":"dots","title":"Accuracy by kind of feature","caption":"Bars are 95% intervals.","rows":[{"name":"binary","x":0.92,"low":0.727,"high":0.993},{"name":"counts","x":0.92,"low":0.727,"high":0.993},{"name":"log counts","x":0.92,"low":0.727,"high":0.993},{"name":"tf-idf","x":0.96,"low":0.79,"high":1.0},{"name":"binary, unit length","x":0.92,"low":0.727,"high":0.993},{"name":"counts, unit length","x":0.92,"low":0.727,"high":0.993},{"name":"log counts, unit length","x":0.92,"low":0.727,"high":0.993},{"name":"tf-idf, unit length","x":0.96,"low":0.79,"high":1.0},{"name":"binary, centred","x":0.96,"low":0.79,"high":1.0},{"name":"binary, z-scores","x":0.96,"low":0.79,"high":1.0},{"name":"binary, with word pairs","x":0.96,"low":0.79,"high":1.0},{"name":"binary, negation marked","x":0.92,"low":0.727,"high":0.993}],"x":{"name":"Accuracy","kind":"percent","log":false}},{"type":"table","title":"Against binary features","caption":"The change is in points, from binary.","columns":[{"name":"Setting","kind":"text"},{"name":"Features","kind":"number"},{"name":"Accuracy","kind":"percent"},{"name":"Change","kind":"points"},{"name":"p","kind":"p"},{"name":"Verdict","kind":"text"}],"rows":[["binary",6,0.92,null,null,null],["counts",6,0.92,0.0,1.0,"within noise"],["log counts",6,0.92,0.0,1.0,"within noise"],["tf-idf",6,0.96,0.04,1.0,"within noise"],["binary, unit length",6,0.92,0.0,1.0,"within noise"],["counts, unit length",6,0.92,0.0,1.0,"within noise"],["log counts, unit length",6,0.92,0.0,1.0,"within noise"],["tf-idf, unit length",6,0.96,0.04,1.0,"within noise"],["binary, centred",6,0.96,0.04,1.0,"within noise"],["binary, z-scores",6,0.96,0.04,1.0,"within noise"],["binary, with word pairs",10,0.96,0.04,1.0,"within noise"],["binary, negation marked",6,0.92,0.0,1.0,"within noise"]]}],"notes":["A linear SVM with the default C, which shrinks as vectors grow longer. A word or pair is a feature if two training documents hold it. Frequencies, means and deviations come from the training part alone.","25 labelled documents in 2 classes, as cleaned, on 10 stratified folds. Copies of a test document are left out of its training part. Figures are over all tested documents together, with intervals as in the report on cleaning.","A difference is real if a paired permutation test gives p < 0.05, after Holm''s correction for the other comparisons of its table. The best of many settings is chosen by its test score, which flatters it.","Whoever made the decisions could see the labels of every fold, as cards, Search and reports all show them. So the cleaned figure is not a held-out one: trust a fall more than a rise.","Left out for having no label: 5 documents.","The labels are the current ones: people changed those of 1 document. Corrections that a model suggested raise its score, so figures can lie above those of the report on cleaning."],"transductive":[],"figures":{"metric":"accuracy","results":{"binary":{"score":0.92,"low":0.727,"high":0.993},"counts":{"score":0.92,"low":0.727,"high":0.993},"log counts":{"score":0.92,"low":0.727,"high":0.993},"tf-idf":{"score":0.96,"low":0.79,"high":1.0},"binary, unit length":{"score":0.92,"low":0.727,"high":0.993},"counts, unit length":{"score":0.92,"low":0.727,"high":0.993},"log counts, unit length":{"score":0.92,"low":0.727,"high":0.993},"tf-idf, unit length":{"score":0.96,"low":0.79,"high":1.0},"binary, centred":{"score":0.96,"low":0.79,"high":1.0},"binary, z-scores":{"score":0.96,"low":0.79,"high":1.0},"binary, with word pairs":{"score":0.96,"low":0.79,"high":1.0},"binary, negation marked":{"score":0.92,"low":0.727,"high":0.993}}},"run":{"corpus":"c","tokenizer":"standard","decisions":7,"software":"dechaff 0.3.0, scikit-learn 1.9.1"}}');
CREATE TABLE source_rows (
	id INTEGER NOT NULL, 
	import_id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	fold TEXT, 
	other_columns JSON NOT NULL, 
	template TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(corpus_id, position) REFERENCES documents (corpus_id, position) ON DELETE CASCADE ON UPDATE CASCADE, 
	FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	name TEXT NOT NULL, 
	admin BOOLEAN NOT NULL, 
	password_hash TEXT, 
	removed_at FLOAT, 
	UNIQUE (name)
);
INSERT INTO "users" VALUES(1,1.7990847200248260498e+09,'simulated',1,NULL,NULL);
CREATE INDEX ix_credentials_user_id ON credentials (user_id);
CREATE UNIQUE INDEX ix_documents_name ON documents (corpus_id, name);
CREATE INDEX ix_imports_corpus_id ON imports (corpus_id);
CREATE INDEX ix_reverts_corpus_id ON reverts (corpus_id);
CREATE INDEX ix_decisions_about ON decisions (about);
CREATE INDEX ix_decisions_double ON decisions (corpus_id, double, item_id);
CREATE INDEX ix_decisions_batch ON decisions (batch);
CREATE INDEX ix_decisions_key ON decisions (corpus_id, "key");
CREATE INDEX ix_decisions_settles ON decisions (corpus_id, settles);
CREATE INDEX ix_decisions_corpus ON decisions (corpus_id);
CREATE INDEX ix_decisions_document ON decisions (corpus_id, document);
CREATE INDEX ix_bulk_undos_corpus_id ON bulk_undos (corpus_id);
CREATE INDEX ix_jobs_state ON jobs (state);
CREATE INDEX ix_runs_corpus_id ON runs (corpus_id);
CREATE INDEX ix_source_rows_document ON source_rows (corpus_id, position);
CREATE INDEX ix_source_rows_import_id ON source_rows (import_id);
CREATE INDEX ix_decision_events_corpus_id ON decision_events (corpus_id);
CREATE INDEX ix_decision_events_decision_id ON decision_events (decision_id);
CREATE INDEX ix_decision_events_bulk_undo_id ON decision_events (bulk_undo_id);
CREATE INDEX ix_models_corpus_id ON models (corpus_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',1);
INSERT INTO "sqlite_sequence" VALUES('credentials',1);
INSERT INTO "sqlite_sequence" VALUES('corpora',2);
INSERT INTO "sqlite_sequence" VALUES('imports',3);
INSERT INTO "sqlite_sequence" VALUES('decisions',12);
INSERT INTO "sqlite_sequence" VALUES('decision_events',13);
INSERT INTO "sqlite_sequence" VALUES('runs',2);
INSERT INTO "sqlite_sequence" VALUES('models',1);
COMMIT;
