BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "corpora" VALUES(1,1.79888873280312585828e+09,'c','standard',3,2,31,1);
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
	keeper INTEGER, 
	members JSON NOT NULL, 
	words TEXT NOT NULL, 
	text TEXT NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "decisions" VALUES(1,1.79888873303207492831e+09,1,1,'noise','passage',8739488181676038,4,NULL,NULL,'line',0,NULL,NULL,'[]','sent
from
my
phone','Sent from my phone');
INSERT INTO "decisions" VALUES(2,1.79888873304552268988e+09,1,1,'spare','document',-1,0,NULL,NULL,'passage',0,1,NULL,'[3]','','n3, from decision 1');
INSERT INTO "decisions" VALUES(3,1.79888873305977964401e+09,1,NULL,'remove','passage',4492096137870207,2,NULL,NULL,'passage',0,NULL,NULL,'[]','cheap
pills','cheap pills');
INSERT INTO "decisions" VALUES(4,1.79888873307325053213e+09,1,1,'keep-one','copies',5061575980532910,4,NULL,NULL,'passage',0,NULL,24,'[24,25]','','the same short text');
INSERT INTO "decisions" VALUES(5,1.79888873309030032157e+09,1,NULL,'noise','passage',6075154085731924,2,NULL,NULL,'passage',0,NULL,NULL,'[]','see
you','See you');
INSERT INTO "decisions" VALUES(6,1.79888873311252450943e+09,1,1,'noise','region',1714952667611038,51,NULL,NULL,'passage',0,NULL,NULL,'[]','everything outside article div.entry on pages with article.post aside.trending footer.owl-foot nav#owl-menu body div.also div.entry div.said h1 h2 li p section#talk span.byline ul (first):home_world (last):daily_owl_limited','Everything outside the article in div.entry, except other running text');
CREATE TABLE documents (
	corpus_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	label TEXT NOT NULL, 
	fold TEXT, 
	other_columns JSON NOT NULL, 
	text TEXT NOT NULL, 
	source TEXT, 
	PRIMARY KEY (corpus_id, position), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,0,'n0','0',NULL,'{"stars":0}','Note0 is good é0.
Sent from my phone at gate0
See you',NULL);
INSERT INTO "documents" VALUES(1,1,'n1','1',NULL,'{"stars":1}','Note1 is bad é1.
Sent from my phone at gate1
See you',NULL);
INSERT INTO "documents" VALUES(1,2,'n2','0',NULL,'{"stars":2}','Note2 is good é2.
Sent from my phone at gate2
See you',NULL);
INSERT INTO "documents" VALUES(1,3,'n3','1',NULL,'{"stars":3}','Note3 is bad é3.
Sent from my phone at gate3
See you',NULL);
INSERT INTO "documents" VALUES(1,4,'n4','0',NULL,'{"stars":4}','Note4 is good é4.
Sent from my phone at gate4
See you',NULL);
INSERT INTO "documents" VALUES(1,5,'n5','1',NULL,'{"stars":5}','Note5 is bad é5.
Sent from my phone at gate5
See you',NULL);
INSERT INTO "documents" VALUES(1,6,'n6','0',NULL,'{"stars":6}','Note6 is good é6.
Sent from my phone at gate6
See you',NULL);
INSERT INTO "documents" VALUES(1,7,'n7','1',NULL,'{"stars":7}','Note7 is bad é7.
Sent from my phone at gate7
See you',NULL);
INSERT INTO "documents" VALUES(1,8,'n8','0',NULL,'{"stars":8}','Note8 is good é8.
Sent from my phone at gate8
See you',NULL);
INSERT INTO "documents" VALUES(1,9,'n9','1',NULL,'{"stars":9}','Note9 is bad é9.
Sent from my phone at gate9
See you',NULL);
INSERT INTO "documents" VALUES(1,10,'n10','0',NULL,'{"stars":10}','Note10 is good é10.
Sent from my phone at gate10
See you',NULL);
INSERT INTO "documents" VALUES(1,11,'n11','1',NULL,'{"stars":11}','Note11 is bad é11.
Sent from my phone at gate11
See you',NULL);
INSERT INTO "documents" VALUES(1,12,'n12','0',NULL,'{"stars":12}','Note12 is good é12.
Sent from my phone at gate12
See you',NULL);
INSERT INTO "documents" VALUES(1,13,'n13','1',NULL,'{"stars":13}','Note13 is bad é13.
Sent from my phone at gate13
See you',NULL);
INSERT INTO "documents" VALUES(1,14,'n14','0',NULL,'{"stars":14}','Note14 is good é14.
Sent from my phone at gate14
See you',NULL);
INSERT INTO "documents" VALUES(1,15,'n15','1',NULL,'{"stars":15}','Note15 is bad é15.
Sent from my phone at gate15
See you',NULL);
INSERT INTO "documents" VALUES(1,16,'n16','0',NULL,'{"stars":16}','Note16 is good é16.
Sent from my phone at gate16
See you',NULL);
INSERT INTO "documents" VALUES(1,17,'n17','1',NULL,'{"stars":17}','Note17 is bad é17.
Sent from my phone at gate17
See you',NULL);
INSERT INTO "documents" VALUES(1,18,'n18','0',NULL,'{"stars":18}','Note18 is good é18.
Sent from my phone at gate18
See you',NULL);
INSERT INTO "documents" VALUES(1,19,'n19','1',NULL,'{"stars":19}','Note19 is bad é19.
Sent from my phone at gate19
See you',NULL);
INSERT INTO "documents" VALUES(1,20,'n20','0',NULL,'{"stars":20}','Note20 is good é20.
Sent from my phone at gate20
See you',NULL);
INSERT INTO "documents" VALUES(1,21,'n21','1',NULL,'{"stars":21}','Note21 is bad é21.
Sent from my phone at gate21
See you',NULL);
INSERT INTO "documents" VALUES(1,22,'n22','0',NULL,'{"stars":22}','Note22 is good é22.
Sent from my phone at gate22
See you',NULL);
INSERT INTO "documents" VALUES(1,23,'n23','1',NULL,'{"stars":23}','Note23 is bad é23.
Sent from my phone at gate23
See you',NULL);
INSERT INTO "documents" VALUES(1,24,'a','0',NULL,'{}','the same short text',NULL);
INSERT INTO "documents" VALUES(1,25,'b','0',NULL,'{}','the same short text',NULL);
INSERT INTO "documents" VALUES(1,26,'spam','null',NULL,'{}','buy cheap pills now',NULL);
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
        <footer class="owl-foot">Daily Owl Limited</footer>');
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
        <footer class="owl-foot">Daily Owl Limited</footer>');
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
        <footer class="owl-foot">Daily Owl Limited</footer>');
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
        <footer class="owl-foot">Daily Owl Limited</footer>');
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	added INTEGER NOT NULL, 
	notes JSON NOT NULL, 
	digests JSON NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "imports" VALUES(1,1.79888873297204899791e+09,1,NULL,31,'[]','[]');
CREATE TABLE items (
	corpus_id INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	length INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	occurrences INTEGER NOT NULL, 
	PRIMARY KEY (corpus_id, rank), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "items" VALUES(1,0,1930458093679230,6,0,24);
INSERT INTO "items" VALUES(1,1,27780055536854,4,28,2);
INSERT INTO "items" VALUES(1,2,2245978697037483,4,24,4);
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
	FOREIGN KEY(user_id) REFERENCES users (id)
);
CREATE TABLE leases (
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	expires_at FLOAT NOT NULL, 
	PRIMARY KEY (corpus_id, user_id), 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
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
INSERT INTO "runs" VALUES(1,1.79888873322670936587e+09,1,1,'default',7,31,'{"finding":"As imported, accuracy is 100.0%; leaving out copies moves it to 96.7%, which is within noise; on the 25 documents still tested (1 removed) it is 96.7%, and cleaning moves it to 100.0%, which is within noise.","model":"default","options":{},"recipe":"default","transductive":false,"folds":10,"split":"stratified","metric":"accuracy","multilabel":false,"labels":["0","1"],"conditions":{"imported":{"documents":26,"accuracy":1.0,"interval":[1.0,1.0],"error":0.0,"error_interval":[0.0,0.0],"micro_precision":1.0,"micro_precision_interval":[1.0,1.0],"micro_recall":1.0,"micro_recall_interval":[1.0,1.0],"micro_f1":1.0,"micro_f1_interval":[1.0,1.0],"macro_precision":1.0,"macro_precision_interval":[1.0,1.0],"macro_recall":1.0,"macro_recall_interval":[1.0,1.0],"macro_f1":1.0,"macro_f1_interval":[1.0,1.0],"pair_error":0.0,"pair_error_interval":[0.0,0.0],"fold_accuracies":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":26,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":0,"capacity":{"support_vectors":23.4,"margin":1.5629483580589294,"training_error":0.0,"training_documents":23.4,"cost":0.0824973634286553,"diameter":6.817673534980388,"vc_dimension":20.4,"risk_bound":1.3350572312459907},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,1.0]],"classes":[{"label":"0","documents":14,"precision":1.0,"recall":1.0,"f1":1.0,"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.538]]},{"label":"1","documents":12,"precision":1.0,"recall":1.0,"f1":1.0,"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.462]]}],"confusion":[[14,0],[0,12]],"top_words":{"0":[{"word":"good","weight":0.7540399849414826},{"word":"same","weight":0.10156272202730181},{"word":"short","weight":0.10156272202730181},{"word":"text","weight":0.10156272202730181},{"word":"the","weight":0.10156272202730181},{"word":"gate20","weight":0.06349020302295684},{"word":"note20","weight":0.06349020302295684},{"word":"é20","weight":0.06349020302295684},{"word":"gate8","weight":0.06330209895968437},{"word":"note8","weight":0.06330209895968437},{"word":"é8","weight":0.06330209895968437},{"word":"gate2","weight":0.06328313127160072}],"1":[{"word":"bad","weight":0.8105650126934051},{"word":"gate1","weight":0.0684334859251976},{"word":"note1","weight":0.0684334859251976},{"word":"é1","weight":0.0684334859251976},{"word":"gate23","weight":0.06801012232899666},{"word":"note23","weight":0.06801012232899666},{"word":"é23","weight":0.06801012232899666},{"word":"gate3","weight":0.06786546558141708},{"word":"note3","weight":0.06786546558141708},{"word":"é3","weight":0.06786546558141708},{"word":"gate21","weight":0.06771746277809142},{"word":"note21","weight":0.06771746277809142}]}},"deduplicated":{"documents":26,"accuracy":0.966666666667,"interval":[0.8912614279070598,1.0],"error":0.033333333333,"error_interval":[0.0,0.10873857209294019],"micro_precision":0.966666666667,"micro_precision_interval":[0.8912614279070598,1.0],"micro_recall":0.966666666667,"micro_recall_interval":[0.8912614279070598,1.0],"micro_f1":0.966666666667,"micro_f1_interval":[0.8912614279070598,1.0],"macro_precision":0.975,"macro_precision_interval":[0.9184460709300448,1.0],"macro_recall":0.975,"macro_recall_interval":[0.9184460709300448,1.0],"macro_f1":0.966666666667,"macro_f1_interval":[0.8912614279070598,1.0],"pair_error":0.033333333333,"pair_error_interval":[0.0,0.10873857209294013],"fold_accuracies":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,0.6666666666666666,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":26,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":2,"capacity":{"support_vectors":23.2,"margin":1.567391836643219,"training_error":0.0,"training_documents":23.2,"cost":0.08189703079593603,"diameter":6.139932729327419,"vc_dimension":17.4,"risk_bound":1.2725756209780466},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,0.961538]],"classes":[{"label":"0","documents":14,"precision":1.0,"recall":0.9285714285714286,"f1":0.9629629629629629,"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.538]]},{"label":"1","documents":12,"precision":0.9230769230769231,"recall":1.0,"f1":0.96,"roc_auc":1.0,"average_precision":0.9999999999999999,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.462]]}],"confusion":[[13,1],[0,12]],"top_words":{"0":[{"word":"good","weight":0.7585786998271943},{"word":"same","weight":0.08557777404785158},{"word":"short","weight":0.08557777404785158},{"word":"text","weight":0.08557777404785158},{"word":"the","weight":0.08557777404785158},{"word":"gate20","weight":0.06421414762735367},{"word":"note20","weight":0.06421414762735367},{"word":"é20","weight":0.06421414762735367},{"word":"gate8","weight":0.06370112970471382},{"word":"note8","weight":0.06370112970471382},{"word":"é8","weight":0.06370112970471382},{"word":"gate2","weight":0.06364718973636627}],"1":[{"word":"bad","weight":0.8060706734657286},{"word":"gate1","weight":0.06818572655320167},{"word":"note1","weight":0.06818572655320167},{"word":"é1","weight":0.06818572655320167},{"word":"gate23","weight":0.06760454848408698},{"word":"note23","weight":0.06760454848408698},{"word":"é23","weight":0.06760454848408698},{"word":"gate15","weight":0.0674748033285141},{"word":"note15","weight":0.0674748033285141},{"word":"é15","weight":0.0674748033285141},{"word":"gate21","weight":0.06735700070858001},{"word":"note21","weight":0.06735700070858001}]}},"cleaned":{"documents":25,"accuracy":1.0,"interval":[1.0,1.0],"error":0.0,"error_interval":[0.0,0.0],"micro_precision":1.0,"micro_precision_interval":[1.0,1.0],"micro_recall":1.0,"micro_recall_interval":[1.0,1.0],"micro_f1":1.0,"micro_f1_interval":[1.0,1.0],"macro_precision":1.0,"macro_precision_interval":[1.0,1.0],"macro_recall":1.0,"macro_recall_interval":[1.0,1.0],"macro_f1":1.0,"macro_f1_interval":[1.0,1.0],"pair_error":0.0,"pair_error_interval":[0.0,0.0],"fold_accuracies":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"fold_micro_f1":[1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0,1.0],"micro_break_even":1.0,"macro_break_even":1.0,"macro_roc_auc":1.0,"macro_average_precision":1.0,"tested":25,"fold_names":["1","2","3","4","5","6","7","8","9","10"],"copies_left_out":0,"capacity":{"support_vectors":22.5,"margin":1.498885989189148,"training_error":0.0,"training_documents":22.5,"cost":0.14150801827848758,"diameter":5.61972573645256,"vc_dimension":15.6,"risk_bound":1.2738368919480316},"coverage":[[0.05,1.0],[0.1,1.0],[0.15,1.0],[0.2,1.0],[0.25,1.0],[0.3,1.0],[0.35,1.0],[0.4,1.0],[0.45,1.0],[0.5,1.0],[0.55,1.0],[0.6,1.0],[0.65,1.0],[0.7,1.0],[0.75,1.0],[0.8,1.0],[0.85,1.0],[0.9,1.0],[0.95,1.0],[1.0,1.0]],"classes":[{"label":"0","documents":13,"precision":1.0,"recall":1.0,"f1":1.0,"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.52]]},{"label":"1","documents":12,"precision":1.0,"recall":1.0,"f1":1.0,"roc_auc":1.0,"average_precision":1.0,"break_even":1.0,"roc":[[0.0,0.0],[0.0,1.0],[1.0,1.0]],"precision_recall":[[0.0,1.0],[1.0,1.0],[1.0,0.48]]}],"confusion":[[13,0],[0,12]],"top_words":{"0":[{"word":"good","weight":0.8004876971244811},{"word":"same","weight":0.12768203169107437},{"word":"short","weight":0.12768203169107437},{"word":"text","weight":0.12768203169107437},{"word":"the","weight":0.12768203169107437},{"word":"note0","weight":0.06717893332242966},{"word":"é0","weight":0.06717893332242966},{"word":"note8","weight":0.06713076829910279},{"word":"é8","weight":0.06713076829910279},{"word":"note16","weight":0.06696910560131072},{"word":"é16","weight":0.06696910560131072},{"word":"note2","weight":0.06691181436181068}],"1":[{"word":"bad","weight":0.8772969484329224},{"word":"note23","weight":0.07876887768507003},{"word":"é23","weight":0.07876887768507003},{"word":"note1","weight":0.07862825244665148},{"word":"é1","weight":0.07862825244665148},{"word":"note21","weight":0.07843997031450273},{"word":"é21","weight":0.07843997031450273},{"word":"note19","weight":0.07818854972720146},{"word":"é19","weight":0.07818854972720146},{"word":"note15","weight":0.07818277329206468},{"word":"é15","weight":0.07818277329206468},{"word":"note7","weight":0.07808108553290367}]}}},"comparisons":[{"from":"imported","to":"deduplicated","changed":true,"removed":0,"documents":26,"units":25,"before":1.0,"after":0.966666666667,"difference":-0.033333333333,"p_value":1.0,"significant":false},{"from":"deduplicated","to":"cleaned","changed":true,"removed":1,"documents":25,"units":25,"before":0.966666666667,"after":1.0,"difference":0.033333333333,"p_value":1.0,"significant":false},{"from":"imported","to":"cleaned","changed":true,"removed":1,"documents":25,"units":25,"before":1.0,"after":1.0,"difference":0.0,"p_value":1.0,"significant":false}],"notes":["Left out for having no label: 5 documents."],"leak_used":false,"set_aside":{},"left_out":{"unlabelled":5,"without_fold":0,"set_aside":0},"tied_passages":[],"removed":{"documents":31,"documents_removed":2,"documents_cut":27,"documents_emptied":0,"tokens":1576,"tokens_removed":554,"by_user":[{"user":"simulated","decisions":4,"actions":{"noise":2,"spare":1,"keep-one":1},"tokens":550},{"user":"command line","decisions":1,"actions":{"remove":1},"tokens":4}]},"decisions":[{"id":1,"action":"noise","kind":"passage","user":"simulated","text":"Sent from my phone","documents":23,"tokens":138},{"id":2,"action":"spare","kind":"document","user":"simulated","text":"n3, from decision 1","documents":0,"tokens":0},{"id":3,"action":"remove","kind":"passage","user":"command line","text":"cheap pills","documents":1,"tokens":4},{"id":4,"action":"keep-one","kind":"copies","user":"simulated","text":"the same short text","documents":2,"tokens":4},{"id":6,"action":"noise","kind":"region","user":"simulated","text":"Everything outside the article in div.entry, except other running text","documents":4,"tokens":408}],"settings":{"features":"presence of each word","classifier":"A linear SVM with hinge loss.","cost":"C = 1 / (mean length of the training vectors)²","seed":0,"permutations":10000,"bootstraps":1000},"predictions":"/Td6WFoAAATm1rRGAgAhARIAAAAjuIcs4BgRAsldACgSvGApbuYEu9nP08Jx0eCNaORtwYeJWFi27vIzJZUiRlaM73zXGXNnC89U7jL4ntpSNgYNLm/X6HGcnXCLRPYS0sk9HOlLp0E1seJB2Ibf3rzsEb6CmHSI5dO93YF1HNM3V27+IFlQy94O3FTcbUttA4SkXXGhVk+B68PPZN9xozuZZxJW1YMKfjkDLj7VKCHDM59vCFdkAvdFB3y1NijQdgfm3Xnm0DvX5lppqPgXGb46ZewUzMpW67Z+Tjjbg0EWFJB3IdQOu7uyC/deRk87kcrNubsg4K3ppnXtjlIgl7sNAgds5CtkU5yo37xALnnW46FJSm+arO8WXQ1e+7nzG1DRM9s5x+F9RwYT6xkUOpHulFkl5jMzSGrUBFKLczODUZS7QlWgyb9WwtmSzrSJrhkGKnLFvd6wkqiuoaokYHzU/8R8gQVi7AWzDpTygEpbYyvf1dCt4AsW7muSvHcEr1Ca8V3SlnQl/sEqCp0ZzYGEL04Ar9SnjoSVxfowB8072SP+7nPdcuhU76JABSfqrnedgAxihgL9Js/jeAss4inIJYAtdDtepWQE5tmRPfRrQQ07qKtcm5q4UyACmSrq+/legotfuO3wkZNK64OXSu7hk5EnEXec/ncHOvfGBT8pwEZ/O+j+sHFcQwv63sqBLNYGb9p50zlBmRyZlchiKKBJ5TI/PKDONP8myzAcd6oNeiQy4Hhoufy1uHbNJmr6L9h5g2rfFrrlTq6MSdEQLB2VtoVUDUXP1Rm9hFnM/ZZiidlt3MPkBlYmLhSYWoE3BEP95P5JUfb+Fx/f7RZ6kQ6XyBLCeMY7crjBCheOe4D51alQOw3Th4rBIMfR9kzMAqwUklbVtcrRSIvVZznkIdUESMoJsTRyRwdEj3eVDhTEvbc+jqzvxeh4tfG6MjWUMNZo3p99ANaXrVAcJe+qskfLQcs0c8CqAAAAAIl9Y4TsTmESAAHlBZIwAAAjHR5+scRn+wIAAAAABFla","run":{"corpus":"c","tokenizer":"standard","min_length":3,"min_count":2,"software":"dechaff 0.1.0, scikit-learn 1.9.1"}}');
INSERT INTO "runs" VALUES(2,1.7988887335181298256e+09,1,NULL,'study:features',7,31,'{"study":"features","title":"Features","question":"Is it better to count words, or only to note that they occur?","source":"Berendsen (2010), 5.4","finding":"Noting only whether a word occurs gives 100.0% accuracy; counting it gives 100.0%, a difference within noise. No other setting scores higher.","blocks":[{"type":"dots","title":"Accuracy by kind of feature","caption":"Bars are 95% intervals.","rows":[{"name":"binary","x":1.0,"low":1.0,"high":1.0},{"name":"counts","x":1.0,"low":1.0,"high":1.0},{"name":"log counts","x":1.0,"low":1.0,"high":1.0},{"name":"tf-idf","x":1.0,"low":1.0,"high":1.0},{"name":"binary, unit length","x":1.0,"low":1.0,"high":1.0},{"name":"counts, unit length","x":1.0,"low":1.0,"high":1.0},{"name":"log counts, unit length","x":1.0,"low":1.0,"high":1.0},{"name":"tf-idf, unit length","x":1.0,"low":1.0,"high":1.0},{"name":"binary, centred","x":1.0,"low":1.0,"high":1.0},{"name":"binary, z-scores","x":1.0,"low":1.0,"high":1.0},{"name":"binary, with word pairs","x":0.966666666667,"low":0.8912614279070598,"high":1.0},{"name":"binary, negation marked","x":1.0,"low":1.0,"high":1.0}],"x":{"name":"Accuracy","kind":"percent","log":false}},{"type":"table","title":"Against binary features","caption":"The change is in points, from binary.","columns":[{"name":"Setting","kind":"text"},{"name":"Features","kind":"number"},{"name":"Accuracy","kind":"percent"},{"name":"Change","kind":"points"},{"name":"p","kind":"p"},{"name":"Verdict","kind":"text"}],"rows":[["binary",6,1.0,null,null,null],["counts",6,1.0,0.0,1.0,"within noise"],["log counts",6,1.0,0.0,1.0,"within noise"],["tf-idf",6,1.0,0.0,1.0,"within noise"],["binary, unit length",6,1.0,0.0,1.0,"within noise"],["counts, unit length",6,1.0,0.0,1.0,"within noise"],["log counts, unit length",6,1.0,0.0,1.0,"within noise"],["tf-idf, unit length",6,1.0,0.0,1.0,"within noise"],["binary, centred",6,1.0,0.0,1.0,"within noise"],["binary, z-scores",6,1.0,0.0,1.0,"within noise"],["binary, with word pairs",10,0.966666666667,-0.033333333333,1.0,"within noise"],["binary, negation marked",6,1.0,0.0,1.0,"within noise"]]}],"notes":["A linear SVM with the default C, which shrinks as vectors grow longer. A word or pair is a feature if two training documents hold it. Frequencies, means and deviations come from the training part alone.","25 labelled documents in 2 classes, as cleaned, on 10 stratified folds. Copies of a test document are left out of its training part. Intervals are Student''s t over the folds.","A difference is real if a paired permutation test gives p < 0.05, after Holm''s correction for the other comparisons of its table. The best of many settings is chosen by its test score, which flatters it.","Left out for having no label: 5 documents."],"transductive":[],"figures":{"metric":"accuracy","results":{"binary":{"score":1.0,"low":1.0,"high":1.0},"counts":{"score":1.0,"low":1.0,"high":1.0},"log counts":{"score":1.0,"low":1.0,"high":1.0},"tf-idf":{"score":1.0,"low":1.0,"high":1.0},"binary, unit length":{"score":1.0,"low":1.0,"high":1.0},"counts, unit length":{"score":1.0,"low":1.0,"high":1.0},"log counts, unit length":{"score":1.0,"low":1.0,"high":1.0},"tf-idf, unit length":{"score":1.0,"low":1.0,"high":1.0},"binary, centred":{"score":1.0,"low":1.0,"high":1.0},"binary, z-scores":{"score":1.0,"low":1.0,"high":1.0},"binary, with word pairs":{"score":0.966666666667,"low":0.8912614279070598,"high":1.0},"binary, negation marked":{"score":1.0,"low":1.0,"high":1.0}}},"run":{"corpus":"c","tokenizer":"standard","decisions":5,"software":"dechaff 0.1.0, scikit-learn 1.9.1"}}');
CREATE TABLE switches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	user_id INTEGER, 
	decision_id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	FOREIGN KEY(decision_id) REFERENCES decisions (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "switches" VALUES(1,1.79888873303750014302e+09,1,1,1,'active');
INSERT INTO "switches" VALUES(2,1.79888873304603362076e+09,1,1,2,'active');
INSERT INTO "switches" VALUES(3,1.79888873306027913092e+09,1,NULL,3,'active');
INSERT INTO "switches" VALUES(4,1.79888873307400536539e+09,1,1,4,'active');
INSERT INTO "switches" VALUES(5,1.79888873309083461757e+09,1,NULL,5,'active');
INSERT INTO "switches" VALUES(6,1.79888873309939908984e+09,1,NULL,5,'undone');
INSERT INTO "switches" VALUES(7,1.7988887331130466461e+09,1,1,6,'active');
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at FLOAT NOT NULL, 
	name TEXT NOT NULL, 
	admin BOOLEAN NOT NULL, 
	password_hash TEXT, 
	removed_at FLOAT, 
	UNIQUE (name)
);
INSERT INTO "users" VALUES(1,1.79888873297990727418e+09,'simulated',1,NULL,NULL);
CREATE INDEX ix_credentials_user_id ON credentials (user_id);
CREATE INDEX ix_decisions_about ON decisions (about);
CREATE INDEX ix_decisions_batch ON decisions (batch);
CREATE INDEX ix_decisions_corpus ON decisions (corpus_id);
CREATE INDEX ix_decisions_double ON decisions (corpus_id, double, item_id);
CREATE INDEX ix_decisions_key ON decisions (corpus_id, "key");
CREATE UNIQUE INDEX ix_documents_name ON documents (corpus_id, name);
CREATE INDEX ix_imports_corpus_id ON imports (corpus_id);
CREATE INDEX ix_jobs_state ON jobs (state);
CREATE INDEX ix_runs_corpus_id ON runs (corpus_id);
CREATE INDEX ix_switches_corpus_id ON switches (corpus_id);
CREATE INDEX ix_switches_decision_id ON switches (decision_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('corpora',1);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
INSERT INTO "sqlite_sequence" VALUES('users',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',6);
INSERT INTO "sqlite_sequence" VALUES('switches',7);
INSERT INTO "sqlite_sequence" VALUES('runs',2);
COMMIT;
