create table orders (
  id uuid primary key,
  amount bigint not null,
  status varchar(8) not null,
  deadline timestamp with time zone not null
);

create table ledger (
  amount bigint not null
);
