-- A SQLite store of schema version 2, as a server wrote it. Every release must open it; never change it.
PRAGMA application_id = 1179667545;
BEGIN TRANSACTION;
CREATE TABLE clock (elapsed BIGINT NOT NULL, last_beat BIGINT NOT NULL);
INSERT INTO "clock" VALUES(0,1798771792756);
CREATE TABLE events (  game TEXT NOT NULL,  number BIGINT NOT NULL,  revision BIGINT NOT NULL,  kind TEXT NOT NULL,  side TEXT,  log_line TEXT,  json TEXT NOT NULL,  PRIMARY KEY (game, number));
INSERT INTO "events" VALUES('3gy4bjj1cknb',1,0,'seat_taken','black',NULL,'{"event":"seat_taken","revision":0,"time":8,"side":"black","command":"seat","id":1,"date":"2027-01-01T02:49:52.776Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',2,1,'move','white','48 move white f2f3','{"event":"move","revision":1,"time":48,"side":"white","command":"move","log":"48 move white f2f3","move":{"uci":"f2f3","san":"f3"},"fen":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1","clocks":{"white":303000,"black":300000},"id":2,"date":"2027-01-01T02:49:52.804Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',3,2,'move','black','48 move black e7e5','{"event":"move","revision":2,"time":48,"side":"black","command":"move","log":"48 move black e7e5","move":{"uci":"e7e5","san":"e5"},"fen":"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2","clocks":{"white":303000,"black":303000},"id":3,"date":"2027-01-01T02:49:52.816Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',4,3,'move','white','48 move white g2g4','{"event":"move","revision":3,"time":48,"side":"white","command":"move","log":"48 move white g2g4","move":{"uci":"g2g4","san":"g4"},"fen":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","clocks":{"white":306000,"black":303000},"id":4,"date":"2027-01-01T02:49:52.824Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',5,4,'move','black','50 move black d8h4','{"event":"move","revision":4,"time":50,"side":"black","command":"move","log":"50 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":305998},"termination":"checkmate","result":"0-1","id":5,"date":"2027-01-01T02:49:52.828Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',6,4,'check','black',NULL,'{"event":"check","revision":4,"time":50,"side":"black","command":"move","log":"50 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":305998},"termination":"checkmate","result":"0-1","id":6,"date":"2027-01-01T02:49:52.828Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',7,4,'checkmate','black',NULL,'{"event":"checkmate","revision":4,"time":50,"side":"black","command":"move","log":"50 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":305998},"termination":"checkmate","result":"0-1","id":7,"date":"2027-01-01T02:49:52.828Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',8,4,'rematch_offered','white',NULL,'{"event":"rematch_offered","revision":4,"time":76,"side":"white","command":"rematch","id":8,"date":"2027-01-01T02:49:52.836Z"}');
INSERT INTO "events" VALUES('3gy4bjj1cknb',9,4,'rematch_agreed','black',NULL,'{"event":"rematch_agreed","revision":4,"time":84,"side":"black","command":"rematch","id":9,"date":"2027-01-01T02:49:52.840Z"}');
INSERT INTO "events" VALUES('6pwwkxkcrttv',1,1,'move','white','105 move white e2e4','{"event":"move","revision":1,"time":105,"side":"white","command":"move","log":"105 move white e2e4","move":{"uci":"e2e4","san":"e4"},"fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","id":1,"date":"2027-01-01T02:49:52.861Z"}');
INSERT INTO "events" VALUES('6pwwkxkcrttv',2,1,'aborted','black',NULL,'{"event":"aborted","revision":1,"time":110,"side":"black","command":"abort","id":2,"date":"2027-01-01T02:49:52.866Z"}');
INSERT INTO "events" VALUES('qqdctnn657n2',1,1,'move','white','137 move white a2a3','{"event":"move","revision":1,"time":137,"side":"white","command":"move","log":"137 move white a2a3","move":{"uci":"a2a3","san":"a3"},"fen":"rnbk/pppp/P3/1PPP/RNBK w - - 0 1 wall=a2a3","parts_played":1,"id":1,"date":"2027-01-01T02:49:52.893Z"}');
INSERT INTO "events" VALUES('qqdctnn657n2',2,2,'move','white','137 move white a3d3','{"event":"move","revision":2,"time":137,"side":"white","command":"move","log":"137 move white a3d3","move":{"uci":"a3d3","san":"d3"},"fen":"rnbk/pppp/P2*/1PPP/RNBK b - - 0 1","id":2,"date":"2027-01-01T02:49:52.893Z"}');
INSERT INTO "events" VALUES('qqdctnn657n2',3,3,'move','black','140 move black b4a3','{"event":"move","revision":3,"time":140,"side":"black","command":"move","log":"140 move black b4a3","move":{"uci":"b4a3","san":"bxa3"},"fen":"rnbk/p1pp/p2*/PPPP/RNBK b - - 0 1 wall=b4a3","parts_played":1,"id":3,"date":"2027-01-01T02:49:52.900Z"}');
CREATE TABLE games (  id TEXT NOT NULL PRIMARY KEY,  created BIGINT NOT NULL,  white_token_hash TEXT NOT NULL,  white_level BIGINT NOT NULL,  black_token_hash TEXT NOT NULL,  black_level BIGINT NOT NULL,  allows_hints INTEGER NOT NULL,  last_event BIGINT NOT NULL,  takeback_asker TEXT,  due BIGINT,  variant TEXT NOT NULL,  white TEXT NOT NULL,  black TEXT NOT NULL,  revision BIGINT NOT NULL,  plies BIGINT NOT NULL,  result TEXT NOT NULL,  termination TEXT, waits_for_both INTEGER NOT NULL DEFAULT 0, is_aborted INTEGER NOT NULL DEFAULT 0, white_invitation TEXT, black_invitation TEXT, rematch_offer TEXT, rematch TEXT);
INSERT INTO "games" VALUES('3gy4bjj1cknb',1798771792765,'af07040f230e7f4e429a5f8342afb39e0e3b24c0ab1ed076b6018a3ddecfb172',0,'26e5f429fb36766334bbaf8daa7d8c80ca13bd69e9a274d202ad80eeddc793f0',0,0,9,NULL,NULL,'standard','White','Zoë',4,4,'0-1','checkmate',1,0,NULL,'taken',NULL,'044df5h8ef8n');
INSERT INTO "games" VALUES('044df5h8ef8n',1798771792840,'26e5f429fb36766334bbaf8daa7d8c80ca13bd69e9a274d202ad80eeddc793f0',0,'af07040f230e7f4e429a5f8342afb39e0e3b24c0ab1ed076b6018a3ddecfb172',0,0,0,NULL,NULL,'standard','Zoë','Black',0,0,'*',NULL,1,0,'taken',NULL,NULL,NULL);
INSERT INTO "games" VALUES('6pwwkxkcrttv',1798771792843,'d7a134222a4539010cbd65ebfcc946fb47124136f529ef0e9a22e71246c79288',0,'90676fa6f9c33f0bcdf981d87c2e6e2e9b08dbc74b190fe096fb21208b1cd5ff',0,0,2,NULL,NULL,'standard','White','Black',1,1,'*','aborted',1,1,NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES('qqdctnn657n2',1798771792883,'46f3340b98a43aaa751eb423399b1fdfaa624df6295f15f0d645d434279e1a33',0,'16d969c7b571043f9a24dae5bca0c6ac9a9561c5ecb3070739367eee4a668117',0,0,3,NULL,NULL,'pond','White','Black',3,1,'*',NULL,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE schema_version (version BIGINT NOT NULL);
INSERT INTO "schema_version" VALUES(2);
CREATE TABLE snapshots (  game TEXT NOT NULL,  revision BIGINT NOT NULL,  last_event BIGINT NOT NULL,  snapshot TEXT NOT NULL,  PRIMARY KEY (game, revision));
INSERT INTO "snapshots" VALUES('3gy4bjj1cknb',0,0,'fairply-game 1
rules 1
variant standard
start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
moves 0
dead 0
white White
clock 300+3
black Black
clock 300+3
commands 0
end
');
INSERT INTO "snapshots" VALUES('3gy4bjj1cknb',4,7,'fairply-game 1
rules 1
variant standard
start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
moves 0
dead 0
white White
clock 300+3
black Zoë
clock 300+3
commands 4
48 move white f2f3
48 move black e7e5
48 move white g2g4
50 move black d8h4
end
');
INSERT INTO "snapshots" VALUES('044df5h8ef8n',0,0,'fairply-game 1
rules 1
variant standard
start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
moves 0
dead 0
white Zoë
clock 300+3
black Black
clock 300+3
commands 0
end
');
INSERT INTO "snapshots" VALUES('6pwwkxkcrttv',0,0,'fairply-game 1
rules 1
variant standard
start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
moves 0
dead 0
white White
clock -
black Black
clock -
commands 0
end
');
INSERT INTO "snapshots" VALUES('qqdctnn657n2',0,0,'fairply-game 1
rules 2
variant pond
[pond]
maxFile = 4
maxRank = 5
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
description = A duck on a small cylinder; a captured piece is born again.
startFen = rnbk/pppp/4/PPPP/RNBK w - - 0 1
title = Pond
family = Chess
pieceValueMg = n:400
cylinder = true
promotionPieceTypesWhite = nbrq
promotionPieceTypesBlack = nbrq
promotionRegionWhite = *5
doubleStep = false
castling = false
circe = true
wallingRule = duck

fingerprint 8698739373993149044
start rnbk/pppp/4/PPPP/RNBK w - - 0 1
moves 0
dead 0
white White
clock -
black Black
clock -
commands 0
end
');
CREATE TABLE totals (games BIGINT NOT NULL);
INSERT INTO "totals" VALUES(4);
CREATE INDEX games_by_age ON games (created, id);
CREATE INDEX games_by_due ON games (due) WHERE due IS NOT NULL;
COMMIT;
