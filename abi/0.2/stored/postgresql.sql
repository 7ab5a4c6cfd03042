-- A PostgreSQL store of schema version 2, as a server wrote it. Every release must open it; never change it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA fairply;
CREATE FUNCTION fairply.unix_milliseconds() RETURNS bigint
    LANGUAGE sql STABLE
    AS $$SELECT (extract(epoch FROM statement_timestamp()) * 1000)::bigint$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE fairply.clock (
    elapsed bigint NOT NULL,
    last_beat bigint NOT NULL
);
CREATE TABLE fairply.events (
    game text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    revision bigint NOT NULL,
    kind text NOT NULL,
    side text,
    log_line text,
    json text NOT NULL
);
CREATE TABLE fairply.games (
    id text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    white_token_hash text NOT NULL,
    white_level bigint NOT NULL,
    black_token_hash text NOT NULL,
    black_level bigint NOT NULL,
    allows_hints integer NOT NULL,
    last_event bigint NOT NULL,
    takeback_asker text,
    due bigint,
    variant text NOT NULL,
    white text NOT NULL,
    black text NOT NULL,
    revision bigint NOT NULL,
    plies bigint NOT NULL,
    result text NOT NULL,
    termination text,
    waits_for_both integer DEFAULT 0 NOT NULL,
    is_aborted integer DEFAULT 0 NOT NULL,
    white_invitation text,
    black_invitation text,
    rematch_offer text,
    rematch text
)
WITH (fillfactor='70');
CREATE TABLE fairply.schema_version (
    version bigint NOT NULL
);
CREATE TABLE fairply.snapshots (
    game text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    last_event bigint NOT NULL,
    snapshot text NOT NULL
);
CREATE TABLE fairply.totals (
    games bigint NOT NULL
);
COPY fairply.clock (elapsed, last_beat) FROM stdin;
0	1798771794993
\.
COPY fairply.events (game, number, revision, kind, side, log_line, json) FROM stdin;
chycfnfk5e9x	1	0	seat_taken	black	\N	{"event":"seat_taken","revision":0,"time":10,"side":"black","command":"seat","id":1,"date":"2027-01-01T02:49:55.004Z"}
chycfnfk5e9x	2	1	move	white	19 move white f2f3	{"event":"move","revision":1,"time":19,"side":"white","command":"move","log":"19 move white f2f3","move":{"uci":"f2f3","san":"f3"},"fen":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1","clocks":{"white":303000,"black":300000},"id":2,"date":"2027-01-01T02:49:55.016Z"}
chycfnfk5e9x	3	2	move	black	19 move black e7e5	{"event":"move","revision":2,"time":19,"side":"black","command":"move","log":"19 move black e7e5","move":{"uci":"e7e5","san":"e5"},"fen":"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2","clocks":{"white":303000,"black":303000},"id":3,"date":"2027-01-01T02:49:55.020Z"}
chycfnfk5e9x	4	3	move	white	19 move white g2g4	{"event":"move","revision":3,"time":19,"side":"white","command":"move","log":"19 move white g2g4","move":{"uci":"g2g4","san":"g4"},"fen":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","clocks":{"white":306000,"black":303000},"id":4,"date":"2027-01-01T02:49:55.024Z"}
chycfnfk5e9x	5	4	move	black	19 move black d8h4	{"event":"move","revision":4,"time":19,"side":"black","command":"move","log":"19 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":306000},"termination":"checkmate","result":"0-1","id":5,"date":"2027-01-01T02:49:55.028Z"}
chycfnfk5e9x	6	4	check	black	\N	{"event":"check","revision":4,"time":19,"side":"black","command":"move","log":"19 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":306000},"termination":"checkmate","result":"0-1","id":6,"date":"2027-01-01T02:49:55.028Z"}
chycfnfk5e9x	7	4	checkmate	black	\N	{"event":"checkmate","revision":4,"time":19,"side":"black","command":"move","log":"19 move black d8h4","move":{"uci":"d8h4","san":"Qh4#"},"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","clocks":{"white":306000,"black":306000},"termination":"checkmate","result":"0-1","id":7,"date":"2027-01-01T02:49:55.028Z"}
chycfnfk5e9x	8	4	rematch_offered	white	\N	{"event":"rematch_offered","revision":4,"time":38,"side":"white","command":"rematch","id":8,"date":"2027-01-01T02:49:55.031Z"}
chycfnfk5e9x	9	4	rematch_agreed	black	\N	{"event":"rematch_agreed","revision":4,"time":43,"side":"black","command":"rematch","id":9,"date":"2027-01-01T02:49:55.037Z"}
5a3mpxg8ew98	1	1	move	white	56 move white e2e4	{"event":"move","revision":1,"time":56,"side":"white","command":"move","log":"56 move white e2e4","move":{"uci":"e2e4","san":"e4"},"fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","id":1,"date":"2027-01-01T02:49:55.050Z"}
5a3mpxg8ew98	2	1	aborted	black	\N	{"event":"aborted","revision":1,"time":59,"side":"black","command":"abort","id":2,"date":"2027-01-01T02:49:55.052Z"}
yg0ha5hxwvmr	1	1	move	white	81 move white a2a3	{"event":"move","revision":1,"time":81,"side":"white","command":"move","log":"81 move white a2a3","move":{"uci":"a2a3","san":"a3"},"fen":"rnbk/pppp/P3/1PPP/RNBK w - - 0 1 wall=a2a3","parts_played":1,"id":1,"date":"2027-01-01T02:49:55.079Z"}
yg0ha5hxwvmr	2	2	move	white	81 move white a3d3	{"event":"move","revision":2,"time":81,"side":"white","command":"move","log":"81 move white a3d3","move":{"uci":"a3d3","san":"d3"},"fen":"rnbk/pppp/P2*/1PPP/RNBK b - - 0 1","id":2,"date":"2027-01-01T02:49:55.079Z"}
yg0ha5hxwvmr	3	3	move	black	91 move black b4a3	{"event":"move","revision":3,"time":91,"side":"black","command":"move","log":"91 move black b4a3","move":{"uci":"b4a3","san":"bxa3"},"fen":"rnbk/p1pp/p2*/PPPP/RNBK b - - 0 1 wall=b4a3","parts_played":1,"id":3,"date":"2027-01-01T02:49:55.084Z"}
\.
COPY fairply.games (id, created, white_token_hash, white_level, black_token_hash, black_level, allows_hints, last_event, takeback_asker, due, variant, white, black, revision, plies, result, termination, waits_for_both, is_aborted, white_invitation, black_invitation, rematch_offer, rematch) FROM stdin;
chycfnfk5e9x	1798771794994	ff4f36b289bc247313cce00164b651b66108af89ca6dd3b8359a03220685bac0	0	0257f1b4fddd6e0e7ddfbcca821713ff4d6371308cd9d9bc140f191f72c2d7e9	0	0	9	\N	\N	standard	White	Zoë	4	4	0-1	checkmate	1	0	\N	taken	\N	wazwmxrede0s
wazwmxrede0s	1798771795036	0257f1b4fddd6e0e7ddfbcca821713ff4d6371308cd9d9bc140f191f72c2d7e9	0	ff4f36b289bc247313cce00164b651b66108af89ca6dd3b8359a03220685bac0	0	0	0	\N	\N	standard	Zoë	Black	0	0	*	\N	1	0	taken	\N	\N	\N
5a3mpxg8ew98	1798771795040	0b03d3e33e0d432f9b172fd5dd3df7ea3c400fa394244056b8dc5316385e780c	0	8ef1415d58d57d07191ec89c5cbc6a53e758836231c4d124d9b265783b4a8f11	0	0	2	\N	\N	standard	White	Black	1	1	*	aborted	1	1	\N	\N	\N	\N
yg0ha5hxwvmr	1798771795069	76592576ffa21334e6afce871eb235529c88b0f59a2e6e7eae710608218c7e13	0	066463ca6241dddd2da8fdec7b731afb902cca9371b69e3edd09d1f8420935df	0	0	3	\N	\N	pond	White	Black	3	1	*	\N	0	0	\N	\N	\N	\N
\.
COPY fairply.schema_version (version) FROM stdin;
2
\.
COPY fairply.snapshots (game, revision, last_event, snapshot) FROM stdin;
chycfnfk5e9x	0	0	fairply-game 1\nrules 1\nvariant standard\nstart rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\nmoves 0\ndead 0\nwhite White\nclock 300+3\nblack Black\nclock 300+3\ncommands 0\nend\n
chycfnfk5e9x	4	7	fairply-game 1\nrules 1\nvariant standard\nstart rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\nmoves 0\ndead 0\nwhite White\nclock 300+3\nblack Zoë\nclock 300+3\ncommands 4\n19 move white f2f3\n19 move black e7e5\n19 move white g2g4\n19 move black d8h4\nend\n
wazwmxrede0s	0	0	fairply-game 1\nrules 1\nvariant standard\nstart rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\nmoves 0\ndead 0\nwhite Zoë\nclock 300+3\nblack Black\nclock 300+3\ncommands 0\nend\n
5a3mpxg8ew98	0	0	fairply-game 1\nrules 1\nvariant standard\nstart rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\nmoves 0\ndead 0\nwhite White\nclock -\nblack Black\nclock -\ncommands 0\nend\n
yg0ha5hxwvmr	0	0	fairply-game 1\nrules 2\nvariant pond\n[pond]\nmaxFile = 4\nmaxRank = 5\npawn = p\nknight = n\nbishop = b\nrook = r\nqueen = q\nking = k\ndescription = A duck on a small cylinder; a captured piece is born again.\nstartFen = rnbk/pppp/4/PPPP/RNBK w - - 0 1\ntitle = Pond\nfamily = Chess\npieceValueMg = n:400\ncylinder = true\npromotionPieceTypesWhite = nbrq\npromotionPieceTypesBlack = nbrq\npromotionRegionWhite = *5\ndoubleStep = false\ncastling = false\ncirce = true\nwallingRule = duck\n\nfingerprint 8698739373993149044\nstart rnbk/pppp/4/PPPP/RNBK w - - 0 1\nmoves 0\ndead 0\nwhite White\nclock -\nblack Black\nclock -\ncommands 0\nend\n
\.
COPY fairply.totals (games) FROM stdin;
4
\.
ALTER TABLE ONLY fairply.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game, number);
ALTER TABLE ONLY fairply.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY fairply.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (game, revision);
CREATE INDEX games_by_age ON fairply.games USING btree (created, id);
CREATE INDEX games_by_due ON fairply.games USING btree (due) WHERE (due IS NOT NULL);
